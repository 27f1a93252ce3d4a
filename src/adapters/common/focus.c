#include "adapters/common/adapter.h"

octo_status octo_adapter_lose_focus(octo_adapter *adapter)
{
    const octo_status mouse = octo_adapter_cancel_mouse(adapter);
    const octo_status fingers = octo_adapter_cancel_fingers(adapter);
    return octo_first_failure(octo_first_failure(mouse, fingers), octo_adapter_drop_pens(adapter, true));
}

core_sources += files('drag_placement.c', 'drag_projector.c', 'draggable.c', 'hover.c')

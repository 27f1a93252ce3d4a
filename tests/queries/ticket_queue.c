/* The queue under both the CPU's and the GPU's batches: its order, and its cost when full. */
#include "base/ticket_queue.h"
#include "support/check.h"

/* A search of the full queue takes 13 or 14 steps. A scan would take 2,048 on average. */
enum { FULL = OCTO_MAX_BATCHES, MOST_STEPS_A_CALL = 20 };

typedef struct fixture {
    octo_heap heap;
    octo_ticket_queue queue;
    char items[FULL];
} fixture;

static void push(fixture *with, size_t item)
{
    assert_int_equal(octo_ticket_queue_reserve(&with->queue, &with->heap), OCTO_OK);
    const octo_ticket before = with->queue.last_ticket;
    assert_int_equal(octo_ticket_queue_push(&with->queue, &with->items[item]), before + 1);
}

static int fill(void **state)
{
    fixture *with = test_calloc(1, sizeof *with);
    *state = with;
    assert_int_equal(octo_heap_init(&with->heap, NULL), OCTO_OK);
    for (size_t i = 0; i < FULL; i++) {
        push(with, i);
    }
    return 0;
}

static int empty(void **state)
{
    fixture *with = *state;
    octo_ticket_queue_free(&with->queue, &with->heap);
    assert_int_equal(with->heap.bytes_held, 0);
    test_free(with);
    return 0;
}

static void finding_and_removing_in_any_order_is_near_linear(void **state)
{
    fixture *with = *state;
    assert_int_equal(octo_ticket_queue_reserve(&with->queue, &with->heap), OCTO_ERROR_TOO_MANY_BATCHES);
    for (size_t i = 0; i < FULL; i++) {
        const size_t item = i * 1237 % FULL;
        assert_ptr_equal(octo_ticket_queue_find(&with->queue, item + 1), &with->items[item]);
        octo_ticket_queue_remove(&with->queue, item + 1);
        assert_null(octo_ticket_queue_find(&with->queue, item + 1));
    }
    assert_int_equal(with->queue.item_count, 0);
    assert_in_range(with->queue.entries_visited, FULL, 3 * FULL * MOST_STEPS_A_CALL);
}

static void a_cursor_visits_the_items_in_order_at_near_linear_cost(void **state)
{
    fixture *with = *state;
    octo_ticket cursor = 0;
    for (size_t i = 0; i < FULL; i += 2) {
        assert_ptr_equal(octo_ticket_queue_seek(&with->queue, &cursor, FULL), &with->items[i]);
        octo_ticket_queue_remove(&with->queue, cursor);
        octo_ticket_queue_remove(&with->queue, cursor + 1);
        push(with, i);
    }
    assert_null(octo_ticket_queue_seek(&with->queue, &cursor, FULL));
    assert_ptr_equal(octo_ticket_queue_seek(&with->queue, &cursor, FULL + 1), &with->items[0]);
    assert_in_range(with->queue.entries_visited, FULL, 2 * FULL * MOST_STEPS_A_CALL);
}

static void churn_behind_an_old_item_takes_bounded_memory_and_work(void **state)
{
    enum { ROUNDS = 10 * FULL };
    fixture *with = *state;
    for (size_t i = 0; i < ROUNDS; i++) {
        octo_ticket_queue_remove(&with->queue, with->queue.last_ticket);
        push(with, FULL - 1);
    }
    assert_ptr_equal(octo_ticket_queue_find(&with->queue, 1), &with->items[0]);
    assert_in_range(with->queue.capacity, FULL, 3 * FULL);
    assert_in_range(with->queue.entries_visited, ROUNDS, ROUNDS * MOST_STEPS_A_CALL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(finding_and_removing_in_any_order_is_near_linear, fill, empty),
        cmocka_unit_test_setup_teardown(a_cursor_visits_the_items_in_order_at_near_linear_cost, fill, empty),
        cmocka_unit_test_setup_teardown(churn_behind_an_old_item_takes_bounded_memory_and_work, fill, empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Drivers that cannot be had here, played by the wrapped loader.
#include "busy_scene.h"
#include "host_state.h"

static void open_webgl(bool query) {
    fixture_open(TIER_ES30, false);
    driver_play_webgl();
    fixture.def.query_in_webgl = query;
    fixture_renew();
    build_busy_scene();
    host_clear(fixture.host, BLACK);
}

// A white square from 0, 0 to 8, 8.
static mote_result set_square_trail(mote_sprite_batch *batch) {
    const float vertices[] = {0, 0, 0, 0, 8, 0, 1, 0, 0, 8, 0, 1, 8, 8, 1, 1};
    return mote_sprite_batch_set_trails(batch, vertices, NULL, 4,
                                        (const uint32_t[]){0, 1, 2, 2, 1, 3}, 6, NULL);
}

Test(webgl, draws_ribbons_and_trails_from_buffers_of_indices_alone) {
    open_webgl(false);
    MUST(draw_busy_scene(fixture.renderer));
    expect_busy_scene();
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    MUST(set_square_trail(batch));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_LIT(0, 0, 8, 8);
    fixture_close();
}

Test(webgl, is_asked_nothing_in_a_frame_and_is_left_as_a_new_context) {
    open_webgl(false);
    state_dump before = dump_state();
    mote_sprite_batch *batch = mote_sprite_batch_create(fixture.renderer);
    driver_calls.queries = 0;
    MUST(draw_busy_scene(fixture.renderer));
    expect_busy_scene();
    MUST(set_square_trail(batch));
    fixture_draw_sprites(BLACK, batch);
    EXPECT_EQUAL(driver_calls.queries, 0);
    expect_state(&before, "drawing");
    fixture_close();
}

Test(webgl, gets_its_own_state_back_if_the_host_allows_queries) {
    open_webgl(true);
    scramble_state();
    state_dump before = dump_state();
    MUST(draw_busy_scene(fixture.renderer));
    expect_state(&before, "drawing");
    expect_busy_scene();
    fixture_close();
}

Test(macos, never_stores_a_buffer_while_a_buffer_texture_is_bound) {
    fixture_open(TIER_GL41, false);
    build_busy_scene();
    for (int restore = 0; restore < 2; restore++) {
        fixture.def.restore_state = restore;
        fixture_renew();
        host_clear(fixture.host, BLACK);
        MUST(draw_busy_scene(fixture.renderer));
        expect_busy_scene();
        MUST(draw_busy_scene(fixture.renderer));
    }
    EXPECT_EQUAL(driver_calls.stores_under_buffer_texture, 0);
    fixture_close();
}

Test(mobile, names_a_draw_that_its_indices_cannot_reach) {
    fixture_open(TIER_ES30, false);
    driver_override(GL_MAX_ELEMENT_INDEX, 2);
    fixture_renew();
    build_busy_scene();
    EXPECT_EQUAL(draw_busy_scene(fixture.renderer), MOTE_ERROR_LIMIT);
    EXPECT_TEXT(mote_gl_error(fixture.renderer)->message, "GL_MAX_ELEMENT_INDEX is 2");
    EXPECT_EQUAL(set_square_trail(mote_sprite_batch_create(fixture.renderer)), MOTE_ERROR_LIMIT);
    driver_override(GL_MAX_ELEMENT_INDEX, 3);
    fixture_renew();
    MUST(set_square_trail(mote_sprite_batch_create(fixture.renderer)));
    fixture_close();
}

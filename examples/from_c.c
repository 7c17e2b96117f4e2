/* Plays rain through the C interface: counts its splashes, rolls back, and draws. */
#include <mote/mote.h>

#include <stdio.h>
#include <stdlib.h>

static const char script[] = "particle_system Rain {\n"
                             "    quota 2000\n"
                             "    emitter Box { position 0 100 0; direction 0 -1 0; depth 0; "
                             "emission_rate 100; velocity 200 }\n"
                             "    parameter storm { rate 0 1; rate 1 10 }\n"
                             "    affector Collider { kill true }\n"
                             "}\n";

static void check(mote_status status) {
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_status_text(status));
        exit(1);
    }
}

static size_t splashes_in_a_second(mote_world* world) {
    size_t total = 0;
    for (int frame = 0; frame < 60; ++frame) {
        const mote_event* events = NULL;
        size_t count = 0;
        check(mote_world_update(world, 1.0 / 60));
        check(mote_world_collisions(world, &events, &count));
        total += count;
    }
    return total;
}

static size_t sprites_seen(const mote_world* world) {
    const float eye[3] = {0, 50, 400};
    const float target[3] = {0, 50, 0};
    mote_camera camera;
    mote_draw_list* list = NULL;
    const mote_batch* batches = NULL;
    size_t count = 0;
    size_t sprites = 0;

    check(mote_camera_look_at(eye, target, 45, 1, &camera));
    check(mote_draw_list_create(&list));
    check(mote_draw_list_build(list, world, &camera));
    check(mote_draw_list_batches(list, &batches, &count));
    for (size_t index = 0; index < count; ++index) {
        sprites += batches[index].sprite_count;
    }
    mote_draw_list_destroy(list);
    return sprites;
}

int main(void) {
    const mote_spawn_options options = {.size = sizeof options, .report_collisions = 1};
    mote_library* library = NULL;
    mote_world* world = NULL;
    mote_snapshot* snapshot = NULL;
    mote_instance rain = 0;

    check(mote_library_create(NULL, &library));
    check(mote_library_load_text(library, script, sizeof script - 1, "rain.particle"));
    check(mote_world_create(NULL, &world));
    check(mote_spawn(world, library, "Rain", NULL, &options, &rain));
    check(mote_set_parameter(world, rain, "storm", 1));
    check(mote_prewarm(world, rain, 1, 1.0 / 60));

    check(mote_snapshot_create(&snapshot));
    check(mote_world_save(world, snapshot));
    const size_t first = splashes_in_a_second(world);
    check(mote_world_restore(world, snapshot));
    const size_t again = splashes_in_a_second(world);
    const size_t sprites = sprites_seen(world);
    printf("%zu splashes, %zu after the rollback, and %zu drops in the air\n", first, again,
           sprites);

    mote_snapshot_destroy(snapshot);
    mote_world_destroy(world);
    mote_library_destroy(library);
    return first >= 999 && first <= 1001 && again == first && sprites >= 499 ? 0 : 1;
}

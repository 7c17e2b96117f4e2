/* A game loop that drives two effects: loot that flies to a running player, and a beam that follows
 * the player too. */
#include <mote/mote.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void check(mote_status status) {
    if (status != MOTE_OK) {
        fprintf(stderr, "%s\n", mote_status_text(status));
        exit(1);
    }
}

/* A chest opens, with 20 coins that are worth 5 each. */
static void open_chest(mote_world* world, mote_instance loot) {
    const float chest[3] = {300, 0, 0};
    const mote_attribute_value worth = {"worth", {{5}, 1}};
    const mote_burst_options options = {
        .size = sizeof options, .position = chest, .attributes = &worth, .attribute_count = 1};
    check(mote_burst(world, loot, 20, &options));
}

static float worth_collected(mote_world* world) {
    const mote_event* events = NULL;
    size_t count = 0;
    float total = 0;
    check(mote_world_deaths(world, &events, &count));
    for (size_t index = 0; index < count; ++index) {
        mote_floats worth;
        check(mote_event_attribute(world, &events[index], "worth", &worth));
        total += worth.values[0];
    }
    return total;
}

int main(void) {
    const mote_spawn_options reporting = {.size = sizeof reporting, .report_deaths = 1};
    const mote_transform cloud = {.position = {0, 200, 0}};
    mote_library* library = NULL;
    mote_world* world = NULL;
    mote_instance loot = 0;
    mote_instance beam = 0;
    float player[3] = {0, 20, 0};
    float score = 0;

    check(mote_library_create(NULL, &library));
    check(mote_library_load(library, "examples/homing.particle"));
    check(mote_world_create(NULL, &world));
    check(mote_spawn(world, library, "Loot", NULL, &reporting, &loot));
    check(mote_spawn(world, library, "Lightning", &cloud, NULL, &beam));
    open_chest(world, loot);

    for (int frame = 1; frame <= 240; ++frame) {
        player[0] = 100 * cosf((float)frame / 60);
        player[2] = 100 * sinf((float)frame / 60);
        check(mote_set_parameter_vector(world, loot, "target", player, 3));
        check(mote_set_parameter_vector(world, beam, "target", player, 3));
        check(mote_world_update(world, 1.0 / 60));
        score += worth_collected(world);
    }

    mote_particle points[32];
    size_t count = 0;
    check(mote_get_particles(world, beam, points, 32, &count));
    const float miss =
        hypotf(points[31].position[0] - player[0], points[31].position[2] - player[2]);
    printf("The player has collected %g, and the beam ends %g units from them.\n", score, miss);

    mote_world_destroy(world);
    mote_library_destroy(library);
    return score == 100 && count == 32 && miss < 1e-3F ? 0 : 1;
}

#include <inttypes.h>
#include <stdio.h>

#include "arbitree.h"

int main(void) {
    ArbitreeBrain *brain = arbitree_brain_load("sentry.json");
    if (!brain) {
        fprintf(stderr, "%s\n", arbitree_error()); /* with file, line and column */
        return 1;
    }
    ArbitreeAgent *agent = arbitree_spawn(brain, 7);

    for (int frame = 0; frame < 3; frame++) {
        arbitree_set_number(agent, "hp", 100 - 40 * frame);
        arbitree_set_bool(agent, "enemy.visible", frame > 0);
        const ArbitreeCommand *command = arbitree_tick(agent, 1.0 / 60);

        printf("speed %g, fire %d\n", arbitree_find(command->motors, "speed")->number,
               arbitree_find(command->motors, "fire")->flag);
        for (size_t i = 0; i < command->halt.count; i++) {
            printf("stop action %" PRIu64 "\n", command->halt.items[i]->id);
        }
        for (size_t i = 0; i < command->start.count; i++) {
            const ArbitreeAction *action = command->start.items[i];
            const ArbitreeValue *target = arbitree_find(action->args, "target");
            printf("%s %g, %g\n", action->name, target->vector[0], target->vector[1]);
            arbitree_finish(agent, action->id, true, NULL); /* a real game does this on arrival */
        }
    }

    arbitree_agent_free(agent);
    arbitree_brain_free(brain);
    return 0;
}

#include <inttypes.h>
#include <stdio.h>

#include "arbitree.h"

int main(void) {
    ArbitreeBrain *brain = arbitree_brain_load("squad.json");
    if (!brain) {
        fprintf(stderr, "%s\n", arbitree_error());
        return 1;
    }
    ArbitreeBoard *squad = arbitree_board_spawn(brain, "squad", 1);
    ArbitreeAgent *guards[3];
    for (int i = 0; i < 3; i++) {
        guards[i] = arbitree_spawn(brain, i);
        arbitree_board_join(squad, guards[i]);
    }

    for (int frame = 0; frame < 3; frame++) {
        arbitree_board_set_json(squad, "{\"alarm\": true, \"covers\": [{\"id\": 7, \"safety\": 1}]}");
        arbitree_board_begin_round(squad, guards, 3);
        for (int i = 0; i < 3; i++) {
            ArbitreeValues motors = arbitree_tick(guards[i], 1.0 / 60)->motors;
            printf("fire %d, cover %" PRIu64 "\n", arbitree_find(motors, "fire")->flag, arbitree_find(motors, "cover")->id);
        }
        arbitree_board_end_round(squad, guards, 3);
    }

    for (int i = 0; i < 3; i++) {
        arbitree_agent_free(guards[i]);
    }
    arbitree_board_free(squad);
    arbitree_brain_free(brain);
    return 0;
}

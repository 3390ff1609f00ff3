/* Plays the recorded rounds on standard input. Before each, the board and its members are saved and restored. */
#include <stdio.h>

#include "arbitree.h"

#define MEMBERS 4

int main(int count, char **arguments) {
    ArbitreeBrain *brain = arbitree_brain_load(count > 1 ? arguments[1] : NULL);
    ArbitreeBoard *board = arbitree_board_spawn(brain, "crew", 1);
    ArbitreeAgent *agents[MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        agents[i] = arbitree_spawn(brain, i);
        arbitree_board_join(board, agents[i]);
    }
    char line[4096];
    while (fgets(line, sizeof line, stdin)) {
        size_t size;
        const uint8_t *bytes = arbitree_board_snapshot(board, &size);
        ArbitreeBoard *restored_board = arbitree_board_restore(brain, bytes, size);
        arbitree_board_free(board);
        board = restored_board;
        for (int i = 0; i < MEMBERS; i++) {
            bytes = arbitree_snapshot(agents[i], &size);
            ArbitreeAgent *restored = arbitree_restore(brain, bytes, size, false);
            arbitree_agent_free(agents[i]);
            agents[i] = restored;
        }

        arbitree_board_set_json(board, line);
        arbitree_board_begin_round(board, agents, MEMBERS);
        for (int i = 0; i < MEMBERS && fgets(line, sizeof line, stdin); i++) {
            const char *command = arbitree_step(agents[i], line);
            puts(command ? command : arbitree_error());
        }
        arbitree_board_end_round(board, agents, MEMBERS);
        puts(board ? arbitree_board_json(board) : arbitree_error());
    }
    for (int i = 0; i < MEMBERS; i++) {
        arbitree_agent_free(agents[i]);
    }
    arbitree_board_free(board);
    arbitree_brain_free(brain);
    return 0;
}

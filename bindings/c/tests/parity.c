/* Answers each step on standard input with a command, for comparison with the recorded run. */
#include <stdio.h>

#include "arbitree.h"

int main(int count, char **arguments) {
    ArbitreeBrain *brain = arbitree_brain_load(count > 1 ? arguments[1] : NULL);
    ArbitreeAgent *agent = arbitree_spawn(brain, 7);
    char step[4096];
    while (fgets(step, sizeof step, stdin)) {
        const char *command = arbitree_step(agent, step);
        puts(command ? command : arbitree_error());
    }
    arbitree_agent_free(agent);
    arbitree_brain_free(brain);
    return 0;
}

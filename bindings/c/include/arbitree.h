/* arbitree: run brain files in a C or C++ program. Generated from bindings/c/src; do not edit.
 *
 * - A call that fails gives NULL or false, and arbitree_error() says why.
 * - Text is UTF-8 and ends with a zero byte. Every pointer that you pass is valid or NULL, and is not kept.
 * - You free brains and agents. All else belongs to the library.
 * - A later version may add members at the end of ArbitreeCommand, ArbitreeAction and ArbitreeValue, and constants to
 *   ArbitreeType. The library hands those structs out by pointer only, so a compiled program goes on working.
 * - Threads may share a brain. An agent is for one thread at a time.
 */

#ifndef ARBITREE_H
#define ARBITREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// How a tick of the root ended.
typedef enum ArbitreeStatus {
    // It finished well, and starts afresh in the next tick.
    ARBITREE_SUCCESS,
    // It finished badly, and starts afresh in the next tick.
    ARBITREE_FAILURE,
    // It goes on in the next tick.
    ARBITREE_RUNNING,
} ArbitreeStatus;

// Which members of a value count.
typedef enum ArbitreeType {
    // None: a motor that no node voted for.
    ARBITREE_UNSET,
    // `flag`.
    ARBITREE_BOOL,
    // `number`.
    ARBITREE_NUMBER,
    // The first two of `vector`.
    ARBITREE_VEC2,
    // `vector`.
    ARBITREE_VEC3,
    // `text`.
    ARBITREE_TEXT,
} ArbitreeType;

// One running copy of a brain.
typedef struct ArbitreeAgent ArbitreeAgent;

// A compiled brain file.
typedef struct ArbitreeBrain ArbitreeBrain;

// A motor or an argument. Members that do not count are false, zero or "".
typedef struct ArbitreeValue {
    // Its name in the brain.
    const char *name;
    // Its type.
    enum ArbitreeType kind;
    // A `bool`.
    bool flag;
    // A `number`.
    double number;
    // A `vec2` or a `vec3`.
    double vector[3];
    // A `text`.
    const char *text;
} ArbitreeValue;

// Values, which `arbitree_find` finds by name.
typedef struct ArbitreeValues {
    // A pointer to each.
    const struct ArbitreeValue *const *items;
    // How many there are.
    size_t count;
} ArbitreeValues;

// One run of a host action.
typedef struct ArbitreeAction {
    // For `arbitree_finish`. No other run by this agent has it.
    uint64_t id;
    // Its name in the brain's `actions`.
    const char *name;
    // Its arguments, when it is being started.
    struct ArbitreeValues args;
} ArbitreeAction;

// Host actions, in the order in which they happened.
typedef struct ArbitreeActions {
    // A pointer to each.
    const struct ArbitreeAction *const *items;
    // How many there are.
    size_t count;
} ArbitreeActions;

// What an agent decided. It lasts until the agent's next `arbitree_tick`, `arbitree_halt` or `arbitree_agent_free`.
typedef struct ArbitreeCommand {
    // The root's status.
    enum ArbitreeStatus status;
    // The priority of the root's vote; zero if it sets no motor.
    double priority;
    // The motors that are set.
    struct ArbitreeValues motors;
    // The actions to stop, before any is started.
    struct ArbitreeActions halt;
    // The actions to begin.
    struct ArbitreeActions start;
} ArbitreeCommand;

// A file that is in memory. It will never have more members.
typedef struct ArbitreeFile {
    // Its path, which messages show and `include` looks for.
    const char *name;
    // What it holds.
    const char *text;
} ArbitreeFile;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes an agent. Equal brains, seeds and inputs give equal commands.
struct ArbitreeAgent *arbitree_spawn(const struct ArbitreeBrain *brain, uint64_t seed);

// Frees an agent. Call `arbitree_halt` first to hear which actions to stop. NULL is allowed.
void arbitree_agent_free(struct ArbitreeAgent *agent);

// Sets a `bool` input. Every input keeps its value until it is set again.
bool arbitree_set_bool(struct ArbitreeAgent *agent, const char *input, bool value);

// Sets a `number` input.
bool arbitree_set_number(struct ArbitreeAgent *agent, const char *input, double value);

// Sets a `vec2` input.
bool arbitree_set_vec2(struct ArbitreeAgent *agent, const char *input, double x, double y);

// Sets a `vec3` input.
bool arbitree_set_vec3(struct ArbitreeAgent *agent, const char *input, double x, double y, double z);

// Sets a `text` input.
bool arbitree_set_text(struct ArbitreeAgent *agent, const char *input, const char *value);

// Sets the inputs that a JSON object names, lists too. If one is refused, none is set.
bool arbitree_set_json(struct ArbitreeAgent *agent, const char *inputs);

// Makes an event true during the next tick.
bool arbitree_post(struct ArbitreeAgent *agent, const char *event);

// Reports that a host action has ended. `returns` is a JSON object, or NULL. An id that is not open is ignored.
bool arbitree_finish(struct ArbitreeAgent *agent, uint64_t id, bool success, const char *returns);

// Lets `dt` seconds pass and ticks the brain.
const struct ArbitreeCommand *arbitree_tick(struct ArbitreeAgent *agent, double dt);

// Halts all that runs. The command holds clean-up's votes and the actions to stop.
const struct ArbitreeCommand *arbitree_halt(struct ArbitreeAgent *agent);

// A whole tick in one call, for languages with a JSON library: `{"dt", "inputs", "events", "finished"}`, as over HTTP.
// A refusal changes nothing. Gives what `arbitree_command_json` would.
const char *arbitree_step(struct ArbitreeAgent *agent, const char *step);

// Whether `arbitree_step` would accept this step.
bool arbitree_check_step(struct ArbitreeAgent *agent, const char *step);

// The last command as JSON: `{"status", "priority", "motors", "halt", "start", "open"}`.
// It lasts until the next call that gives text for this agent.
const char *arbitree_command_json(struct ArbitreeAgent *agent);

// Turns tracing on or off. `arbitree_why` needs it.
bool arbitree_trace(struct ArbitreeAgent *agent, bool on);

// Explains the last traced tick in plain lines. It lasts until the next call that gives text for this agent.
const char *arbitree_why(struct ArbitreeAgent *agent);

// All of an agent's state, as `*size` bytes. They last until its next snapshot.
const uint8_t *arbitree_snapshot(struct ArbitreeAgent *agent, size_t *size);

// Makes an agent from a snapshot. One of another brain, or of an earlier edit, is refused unless `migrate` is true.
struct ArbitreeAgent *arbitree_restore(const struct ArbitreeBrain *brain,
                                       const uint8_t *bytes,
                                       size_t size,
                                       bool migrate);

// Moves a running agent to an edited brain. Running nodes that are gone are halted in the next tick.
bool arbitree_migrate(struct ArbitreeAgent *agent, const struct ArbitreeBrain *brain);

// Why this thread's last failed call failed. It lasts until the next failure, and is never NULL.
const char *arbitree_error(void);

// The argument, input or JSON field that this error is about, or "".
const char *arbitree_error_field(void);

// The library's version, such as "0.1.0".
const char *arbitree_version(void);

// Loads a brain file and the files that it includes.
struct ArbitreeBrain *arbitree_brain_load(const char *path);

// Loads a brain from memory. The first file is the brain; any others are there for it to include.
// One whose name has no folder is found from any folder.
struct ArbitreeBrain *arbitree_brain_parse(const struct ArbitreeFile *files, size_t count);

// What loading found doubtful, or "". It lasts as long as the brain.
const char *arbitree_brain_warnings(const struct ArbitreeBrain *brain);

// Frees a brain; its agents live on. NULL is allowed.
void arbitree_brain_free(struct ArbitreeBrain *brain);

// The value of that name, or one of type ARBITREE_UNSET. It is never NULL, and lasts as long as the command.
const struct ArbitreeValue *arbitree_find(struct ArbitreeValues values, const char *name);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ARBITREE_H */

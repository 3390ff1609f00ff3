import { IconButton } from "../ui/IconButton";
import { perform, type Command } from "./commands";
import { focusGraph } from "./store";

export function CommandButton({ command, disabled }: { command: Command; disabled?: boolean }) {
  const onClick = () => {
    focusGraph();
    perform(command);
  };
  return (
    <IconButton
      icon={command.icon}
      label={command.label}
      shortcut={command.keys[0]}
      disabled={disabled}
      onClick={onClick}
    />
  );
}

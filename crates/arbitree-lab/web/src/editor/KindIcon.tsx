import { useIcon } from "../graph/icons";

export function KindIcon({ kind }: { kind?: string }) {
  const { Icon, colour } = useIcon(kind);
  return <Icon color={colour} />;
}

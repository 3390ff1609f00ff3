import { iconOf } from "../graph/icons";

export function KindIcon({ kind }: { kind?: string }) {
  const { Icon, colour } = iconOf(kind);
  return <Icon color={colour} />;
}

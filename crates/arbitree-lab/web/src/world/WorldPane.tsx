export function WorldPane() {
  return null;
}

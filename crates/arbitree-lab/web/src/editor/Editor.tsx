export default function Editor() {
  return <p className="empty">Edit the file in any text editor: saving it reloads the running agents.</p>;
}

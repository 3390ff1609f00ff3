using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arbitree.Samples
{
    // Shows a hunt with Unity's built-in shapes, so that the sample needs no scene or prefab.
    internal sealed class HunterView
    {
        private const float CellsASecond = 8;

        private readonly Transform parent;
        private readonly Transform body;
        private readonly Transform gun;
        private readonly Dictionary<Vector2Int, Renderer> tiles;
        private readonly Dictionary<Vector2Int, Renderer> monsters = new Dictionary<Vector2Int, Renderer>();
        private readonly HashSet<Vector2Int> seen = new HashSet<Vector2Int>();

        public HunterView(Transform parent, IEnumerable<Vector2Int> field)
        {
            this.parent = parent;
            tiles = field.ToDictionary(cell => cell, cell => Cube("Tile", At(cell, -0.5f), 0.95f, Color.black));
            body = Cube("Body", At(Vector2Int.zero, 0.35f), 0.7f, Color.blue).transform;
            gun = Cube("Gun", body.localPosition, 0.25f, Color.white).transform;
        }

        public void Show(Vector2Int hunter, Vector2Int ahead, IEnumerable<Vector2Int> cone, ICollection<Vector2Int> living)
        {
            body.localPosition = Vector3.MoveTowards(body.localPosition, At(hunter, 0.35f), CellsASecond * Time.deltaTime);
            gun.localPosition = body.localPosition + At(ahead, 0) * 0.45f;

            var inView = new HashSet<Vector2Int>(cone);
            seen.UnionWith(inView);
            foreach (var tile in tiles)
            {
                tile.Value.material.color = inView.Contains(tile.Key) ? Color.yellow : seen.Contains(tile.Key) ? Color.gray : Color.black;
            }
            foreach (var cell in living.Except(monsters.Keys).ToList())
            {
                monsters[cell] = Cube("Monster", At(cell, 0.35f), 0.7f, Color.red);
            }
            foreach (var cell in monsters.Keys.Except(living).ToList())
            {
                Object.Destroy(monsters[cell].gameObject);
                monsters.Remove(cell);
            }
        }

        private static Vector3 At(Vector2Int cell, float height) => new Vector3(cell.x, height, cell.y);

        private Renderer Cube(string name, Vector3 position, float side, Color color)
        {
            var cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
            cube.name = name;
            cube.transform.SetParent(parent, false);
            cube.transform.localPosition = position;
            cube.transform.localScale = Vector3.one * side;
            var renderer = cube.GetComponent<Renderer>();
            renderer.material.color = color;
            return renderer;
        }
    }
}

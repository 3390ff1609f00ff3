using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Arbitree.Samples
{
    /// <summary>
    /// A hunter that searches a grid for monsters, as in HunterAI. Put it on an empty game object, run
    /// <c>arbitree serve hunter</c>, and press Play. A cell's x and y are the scene's x and z.
    /// </summary>
    public class Hunter : BrainBehaviour
    {
        /// <summary>Columns and rows. The hunter starts in the middle, at (0, 0).</summary>
        public Vector2Int size = new Vector2Int(10, 10);

        /// <summary>How many cells ahead it sees.</summary>
        public int vision = 3;

        /// <summary>How many cells a shot travels.</summary>
        public int range = 3;

        /// <summary>How many monsters there are at the start.</summary>
        public int monstersAtStart = 3;

        private static readonly Vector2Int[] Directions = { Vector2Int.up, Vector2Int.right, Vector2Int.down, Vector2Int.left };

        private HunterView view;
        private int quarterTurns;

        /// <summary>Names the brain and sets the pace, which the inspector can change.</summary>
        public Hunter()
        {
            brain = "hunter";
            interval = 0.25f;
        }

        /// <summary>Where the hunter is.</summary>
        public Vector2Int Cell { get; private set; }

        /// <summary>The cells of the living monsters.</summary>
        public HashSet<Vector2Int> Monsters { get; } = new HashSet<Vector2Int>();

        private Vector2Int Ahead => Directions[quarterTurns];

        private Vector2Int Right => Directions[(quarterTurns + 1) % 4];

        private IEnumerable<Vector2Int> Field =>
            from x in Enumerable.Range(-(size.x / 2), size.x)
            from y in Enumerable.Range(-(size.y / 2), size.y)
            select new Vector2Int(x, y);

        private IEnumerable<Vector2Int> Cone =>
            from depth in Enumerable.Range(0, vision + 1)
            from side in Enumerable.Range(-depth, 2 * depth + 1)
            select Cell + Ahead * depth + Right * side;

        /// <summary>Puts a monster on a free cell. While the game runs, it is in the component's menu.</summary>
        [ContextMenu("Spawn a monster")]
        public void SpawnMonster()
        {
            var free = Field.Where(cell => cell != Cell && !Monsters.Contains(cell)).ToList();
            if (free.Count > 0)
            {
                Monsters.Add(free[Random.Range(0, free.Count)]);
            }
        }

        /// <summary>Builds the scene.</summary>
        protected virtual void Start()
        {
            view = new HunterView(transform, Field);
            for (var i = 0; i < monstersAtStart; i++)
            {
                SpawnMonster();
            }
        }

        /// <inheritdoc/>
        protected override void Sense(Step step)
        {
            var seen = Cone.Intersect(Field).Select(cell => new { Position = cell, Content = Monsters.Contains(cell) ? 1 : 0 });
            step.Set("Vision", seen).Set("MonsterCount", Monsters.Count).Set("MapSize", size)
                .Set("HunterPosition", Cell).Set("HunterRotation", 90 * quarterTurns).Set("HunterProjectileDistance", range);
        }

        /// <inheritdoc/>
        protected override void Act(Command command)
        {
            switch (command.Motors.Text("action"))
            {
                case "move_forward":
                    if (Field.Contains(Cell + Ahead) && !Monsters.Contains(Cell + Ahead))
                    {
                        Cell += Ahead;
                    }
                    break;
                case "rotate_right":
                    quarterTurns = (quarterTurns + 1) % 4;
                    break;
                case "rotate_left":
                    quarterTurns = (quarterTurns + 3) % 4;
                    break;
                case "shoot":
                    var line = Enumerable.Range(1, range).Select(depth => Cell + Ahead * depth);
                    Monsters.ExceptWith(line.Where(Monsters.Contains).Take(1).ToList());
                    break;
            }
        }

        /// <inheritdoc/>
        protected override void Update()
        {
            base.Update();
            view.Show(Cell, Ahead, Cone, Monsters);
        }
    }
}

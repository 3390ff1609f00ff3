using UnityEngine;

namespace Arbitree.Samples
{
    /// <summary>The body for <c>guard.json</c>. Put it on a game object and choose the intruder.</summary>
    public class Guard : BrainBehaviour
    {
        /// <summary>Whom to chase.</summary>
        public Transform intruder;

        /// <summary>Metres a second, on patrol.</summary>
        public float walkSpeed = 2;

        private Vector3 velocity;
        private HostAction walk;

        /// <summary>Names the brain, which the inspector can change.</summary>
        public Guard()
        {
            brain = "guard";
        }

        /// <inheritdoc/>
        protected override void Sense(Step step)
        {
            step.SetVector("position", transform.position).SetVector("intruder", intruder.position);
        }

        /// <inheritdoc/>
        protected override void Act(Command command)
        {
            velocity = command.Motors.Vector3("velocity");
            if (command.Halt.Count > 0)
            {
                walk = null;
            }
            foreach (var action in command.Start)
            {
                walk = action;
            }
        }

        /// <inheritdoc/>
        protected override void Update()
        {
            base.Update();
            transform.position += velocity * Time.deltaTime;
            if (walk == null)
            {
                return;
            }
            var target = walk.Args.Vector3("target");
            transform.position = Vector3.MoveTowards(transform.position, target, walkSpeed * Time.deltaTime);
            if (Vector3.Distance(transform.position, target) < 0.01f)
            {
                Next.Finish(walk.Id);
                walk = null;
            }
        }
    }
}

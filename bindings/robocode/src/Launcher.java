import java.lang.reflect.Field;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;
import net.sf.robocode.security.HiddenAccess;
import robocode.Robocode;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/** Robocode's own command, except that it fails when a robot is missing or has no orders, and starts rounds promptly. */
public final class Launcher extends BattleAdaptor {
    /** Robocode waits 300 times this many nanoseconds for a robot to start. */
    private static final long START_CONSTANT = 1_000_000;

    private final IBattleManagerBase manager = ContainerBase.getComponent(IBattleManagerBase.class);

    public static void main(String[] args) {
        HiddenAccess.initContainer();
        Launcher launcher = new Launcher();
        launcher.manager.addListener(launcher);
        Robocode.main(args);
    }

    /**
     * Robocode misses the signal of a robot that starts very quickly, and then waits as long as it may. It takes that
     * time from the constant that allows for a slow reply, but by now it has worked out the time for a turn.
     */
    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        try {
            Object battle = field(manager, "battle").get(manager);
            field(battle, "cpuConstant").setLong(battle, START_CONSTANT);
        } catch (ReflectiveOperationException error) {
            System.err.println("warning: in this version of Robocode a round may take 10 s to start: " + error);
        }
    }

    /** Robocode would go on without the robot. */
    @Override
    public void onBattleError(BattleErrorEvent event) {
        if (event.getError().startsWith("Can't find")) {
            fail(event.getError() + ": give a robot's full name, such as sample.Crazy");
        }
    }

    /** A robot's exceptions go only to its own console. */
    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        for (IRobotSnapshot robot : event.getTurnSnapshot().getRobots()) {
            for (String line : robot.getOutputStreamSnapshot().split("\n")) {
                if (line.contains(arbitree.Bot.NO_ORDERS)) {
                    fail(line.substring(line.indexOf(arbitree.Bot.NO_ORDERS)));
                }
            }
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static void fail(String message) {
        System.err.println("error: " + message);
        // Robocode's shutdown hook would wait for the battle, whose thread this is.
        Runtime.getRuntime().halt(1);
    }
}

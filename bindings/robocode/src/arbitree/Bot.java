package arbitree;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import robocode.AdvancedRobot;
import robocode.BulletHitEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.util.Utils;

/**
 * A robot with no mind of its own: each turn it tells a served brain what it senses, and obeys the answer.
 *
 * <p>The brain's angles are radians, anticlockwise from +x, as its functions expect. Robocode's go clockwise from +y.
 */
public class Bot extends AdvancedRobot {
    /** How the robot's console says that it has lost its brain. */
    public static final String NO_ORDERS = "no orders from `arbitree serve`";

    /** Robocode's usual pace is 30 turns a second. */
    private static final double TURN_SECONDS = 1.0 / 30;

    private final Map<String, Sighting> enemies = new TreeMap<>();
    private final Set<String> happened = new TreeSet<>();

    @Override
    public void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        String url = System.getProperty("arbitree.url", "http://127.0.0.1:5000");
        try {
            RemoteAgent agent = new RemoteAgent(url, getName(), System.getProperty("arbitree.brain"), getRoundNum());
            JSONObject brain = agent.brain();
            while (true) {
                JSONObject inputs = declared(sense(), brain.getJSONObject("inputs"));
                obey(agent.step(TURN_SECONDS, inputs, takeEvents(brain.getJSONArray("events"))).getJSONObject("motors"));
                execute();
            }
        } catch (IOException | JSONException | IllegalArgumentException error) {
            throw new IllegalStateException(NO_ORDERS + " at " + url + ": " + error.getMessage());
        }
    }

    private JSONObject sense() throws JSONException {
        JSONArray seen = new JSONArray();
        for (Sighting enemy : enemies.values()) {
            seen.put(enemy.toJson());
        }
        return new JSONObject()
            .put("arena", vector(getBattleFieldWidth(), getBattleFieldHeight()))
            .put("position", vector(getX(), getY()))
            .put("heading", anticlockwise(getHeadingRadians()))
            .put("gun_heading", anticlockwise(getGunHeadingRadians()))
            .put("radar_heading", anticlockwise(getRadarHeadingRadians()))
            .put("speed", getVelocity())
            .put("energy", getEnergy())
            .put("gun_heat", getGunHeat())
            .put("others", getOthers())
            .put("enemies", seen);
    }

    /** Only the inputs, and the fields of lists, that the brain declares: the server refuses any other. */
    private static JSONObject declared(JSONObject senses, JSONObject declarations) throws JSONException {
        JSONObject kept = new JSONObject();
        JSONArray names = senses.names();
        for (int i = 0; i < names.length(); i++) {
            String name = names.getString(i);
            JSONObject list = declarations.optJSONObject(name);
            if (list != null) {
                JSONArray records = senses.getJSONArray(name);
                for (int j = 0; j < records.length(); j++) {
                    records.put(j, declared(records.getJSONObject(j), list.getJSONObject("list")));
                }
            }
            if (declarations.has(name)) {
                kept.put(name, senses.get(name));
            }
        }
        return kept;
    }

    private JSONArray takeEvents(JSONArray declared) throws JSONException {
        JSONArray events = new JSONArray();
        for (int i = 0; i < declared.length(); i++) {
            if (happened.contains(declared.getString(i))) {
                events.put(declared.getString(i));
            }
        }
        happened.clear();
        return events;
    }

    private void obey(JSONObject motors) {
        setAhead(motors.optDouble("ahead", 0));
        setTurnLeftRadians(motors.optDouble("turn", 0));
        setTurnGunLeftRadians(motors.optDouble("turn_gun", 0));
        setTurnRadarLeftRadians(motors.optDouble("turn_radar", 0));
        double power = motors.optDouble("fire", 0);
        if (power > 0) {
            setFire(power);
        }
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent scan) {
        enemies.put(scan.getName(), new Sighting(scan));
    }

    @Override
    public void onRobotDeath(RobotDeathEvent death) {
        enemies.remove(death.getName());
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        happened.add("hit_by_bullet");
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        happened.add("bullet_hit");
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        happened.add("hit_wall");
    }

    @Override
    public void onHitRobot(HitRobotEvent event) {
        happened.add("hit_robot");
    }

    private static double anticlockwise(double compassRadians) {
        return Utils.normalRelativeAngle(Math.PI / 2 - compassRadians);
    }

    private static JSONArray vector(double x, double y) throws JSONException {
        return new JSONArray().put(x).put(y);
    }

    /** Where the radar last found a robot. */
    private final class Sighting {
        private final ScannedRobotEvent scan;
        private final double x;
        private final double y;

        Sighting(ScannedRobotEvent scan) {
            this.scan = scan;
            double bearing = getHeadingRadians() + scan.getBearingRadians();
            x = getX() + scan.getDistance() * Math.sin(bearing);
            y = getY() + scan.getDistance() * Math.cos(bearing);
        }

        JSONObject toJson() throws JSONException {
            double heading = scan.getHeadingRadians();
            return new JSONObject()
                .put("name", scan.getName())
                .put("position", vector(x, y))
                .put("velocity", vector(scan.getVelocity() * Math.sin(heading), scan.getVelocity() * Math.cos(heading)))
                .put("energy", scan.getEnergy())
                .put("age", getTime() - scan.getTime());
        }
    }
}

package arbitree;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** One agent in {@code arbitree serve}. */
final class RemoteAgent {
    private static final int TIMEOUT_MILLISECONDS = 5000;

    private final URI server;
    private final String path;
    private long tick;

    /** Makes the agent, in place of any with that id. A null brain means the first one served. */
    RemoteAgent(String url, String id, String brain, long seed) throws IOException, JSONException {
        server = URI.create(url);
        path = "/v1/agents/" + id.replaceAll("[^A-Za-z0-9.]+", "-");
        send("PUT", path, new JSONObject().put("brain", brain).put("seed", seed));
    }

    /** The brain's declarations, which say what it wants to be told. */
    JSONObject brain() throws IOException, JSONException {
        String name = send("GET", path, null).getString("brain");
        JSONArray brains = send("GET", "/v1/brains", null).getJSONArray("brains");
        for (int i = 0; i < brains.length(); i++) {
            if (brains.getJSONObject(i).getString("name").equals(name)) {
                return brains.getJSONObject(i);
            }
        }
        throw new IOException("the server has no brain " + name);
    }

    /** Ticks once, and gives the command. */
    JSONObject step(double dt, JSONObject inputs, JSONArray events) throws IOException, JSONException {
        // HttpURLConnection sends a request again by itself when a connection drops; the tick makes that harmless.
        JSONObject step = new JSONObject().put("tick", ++tick).put("dt", dt).put("inputs", inputs).put("events", events);
        return send("POST", path + "/step", step);
    }

    private JSONObject send(String method, String target, JSONObject body) throws IOException, JSONException {
        HttpURLConnection http = (HttpURLConnection) server.resolve(target).toURL().openConnection(Proxy.NO_PROXY);
        http.setRequestMethod(method);
        http.setConnectTimeout(TIMEOUT_MILLISECONDS);
        http.setReadTimeout(TIMEOUT_MILLISECONDS);
        String token = System.getenv("ARBITREE_TOKEN");
        if (token != null) {
            http.setRequestProperty("Authorization", "Bearer " + token);
        }
        if (body != null) {
            http.setDoOutput(true);
            try (OutputStream out = http.getOutputStream()) {
                out.write(body.toString().getBytes(StandardCharsets.UTF_8));
            }
        }
        boolean refused = http.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST;
        try (InputStream in = refused ? http.getErrorStream() : http.getInputStream()) {
            String reply = in == null ? http.getResponseMessage() : new String(in.readAllBytes(), StandardCharsets.UTF_8);
            if (refused) {
                throw new IOException(reply);
            }
            return new JSONObject(reply);
        }
    }
}

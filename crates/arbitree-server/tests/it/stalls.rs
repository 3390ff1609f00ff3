use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::rig::Rig;

#[test]
fn half_sent_requests_are_closed_and_a_resting_connection_is_not() {
    let rig = Rig::with(&["reflex"], |options| options.request_timeout = Duration::from_millis(100));
    let send = |text: &str| {
        let mut stream = TcpStream::connect(rig.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    };
    let until_closed = |mut stream: TcpStream| {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        text
    };
    let mut resting = send("GET / HTTP/1.1\r\n\r\n");
    resting.peek(&mut [0]).unwrap();

    assert_eq!(until_closed(send("GET / HTTP/1.1\r\nHost: loc")), "");
    assert!(until_closed(send("PUT /init HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")).starts_with("HTTP/1.1 408"));

    resting.write_all(b"GET / HTTP/1.1\r\nConnection: close\r\n\r\n").unwrap();
    assert_eq!(until_closed(resting).matches("pong").count(), 2);
}

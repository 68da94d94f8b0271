<?php

// The mock that ecs.inc starts. The files of its folder say what to answer, and how.

chdir($argv[1]);
$server = stream_socket_server('tcp://127.0.0.1:0');
echo explode(':', stream_socket_get_name($server, false))[1], "\n";

while ($client = @stream_socket_accept($server, 120)) {
    $request = (string) stream_get_line($client, 8192, "\r\n\r\n");
    file_put_contents('requests', $request, FILE_APPEND);
    $manner = file_get_contents('manner');
    $body = str_contains($request, '/task ') ? file_get_contents('task') : '{"DockerId":"us"}';
    $status = ['failing' => '500 Broken', 'redirecting' => "302 Found\r\nLocation: /v4/us/task"][$manner] ?? '200 OK';

    $manner === 'late' && usleep(2_500_000);
    @fwrite($client, "HTTP/1.1 {$status}\r\nConnection: close\r\nContent-Length: " . strlen($body) . "\r\n\r\n");
    // Dripping never pauses for long, and takes over 2.5 s in all.
    foreach ($manner === 'dripping' ? str_split($body, (int) ceil(strlen($body) / 50)) : [$body] as $piece) {
        $manner === 'dripping' && usleep(60_000);
        @fwrite($client, $piece);
    }
    fclose($client);
}

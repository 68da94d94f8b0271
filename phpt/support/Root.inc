<?php

/** A temporary folder that becomes `queue_autoscale.root`, and holds the record. */
class Root
{
    public readonly string $path;

    /** @param array<string, ?string> $files */
    public function __construct(array $files = [])
    {
        $this->path = sys_get_temp_dir() . '/queue-autoscale-phpt-' . bin2hex(random_bytes(6));
        mkdir($this->path);
        register_shutdown_function(fn(int $pid) => getmypid() === $pid && self::delete($this->path), getmypid());
        $this->put($files);
        ini_set('queue_autoscale.root', $this->path);
        ini_set('queue_autoscale.record_dir', $this->path);
    }

    /** @return array<string, array> Each host of tests/fixtures, by name. */
    public static function fixtures(): array
    {
        static $hosts = [];
        foreach ($hosts ? [] : glob(__DIR__ . '/../../tests/fixtures/hosts/*.json') as $file) {
            $hosts[basename($file, '.json')] = json_decode(file_get_contents($file), true);
        }

        return $hosts;
    }

    public static function of(string $fixture): self
    {
        return new self(self::fixtures()[$fixture]['files']);
    }

    /** @param array<string, ?string> $files Null deletes a file or a folder. */
    public function put(array $files): static
    {
        foreach ($files as $name => $text) {
            $file = "{$this->path}/{$name}";
            if ($text === null) {
                self::delete($file);
                continue;
            }
            is_dir(dirname($file)) || mkdir(dirname($file), recursive: true);
            file_put_contents($file, $text);
        }

        return $this;
    }

    /** Replaces text that must be there. */
    public function edit(string $name, string $pattern, string $replacement): static
    {
        $text = preg_replace($pattern, $replacement, file_get_contents("{$this->path}/{$name}"), count: $count);

        return $count > 0 ? $this->put([$name => $text]) : throw new LogicException("no {$pattern} in {$name}");
    }

    public function move(string $from, string $to): static
    {
        rename("{$this->path}/{$from}", "{$this->path}/moving");
        is_dir(dirname("{$this->path}/{$to}")) || mkdir(dirname("{$this->path}/{$to}"), recursive: true);
        rename("{$this->path}/moving", "{$this->path}/{$to}");

        return $this;
    }

    private static function delete(string $path): void
    {
        clearstatcache();
        if (!is_dir($path) || is_link($path)) {
            @unlink($path);

            return;
        }
        foreach (array_diff(scandir($path), ['.', '..']) as $name) {
            self::delete("{$path}/{$name}");
        }
        rmdir($path);
    }
}

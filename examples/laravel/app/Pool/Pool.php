<?php

declare(strict_types=1);

namespace App\Pool;

use Illuminate\Support\Collection;

final class Pool
{
    /** @var list<Worker> */
    private array $workers = [];

    /** @return Collection<int, Worker> */
    public function running(): Collection
    {
        $this->workers = array_values(array_filter($this->workers, static fn(Worker $w): bool => $w->isRunning()));

        return collect($this->workers);
    }

    /** @return Collection<int, Worker> */
    public function active(): Collection
    {
        return $this->running()->where('draining', false);
    }

    public function count(): int
    {
        return $this->active()->count();
    }

    /** @return Collection<int, Worker> */
    public function on(string $queue): Collection
    {
        return $this->active()->whereStrict('queue', $queue);
    }

    public function resize(string $queue, int $target): void
    {
        $workers = $this->on($queue);
        $workers->skip($target)->each->drain();
        for ($count = $workers->count(); $count < $target; $count++) {
            $this->workers[] = new Worker($queue);
        }
    }

    public function shutDown(): void
    {
        $this->active()->each->drain();
        $this->running()->each->stop();
    }
}

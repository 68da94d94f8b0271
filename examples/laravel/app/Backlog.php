<?php

declare(strict_types=1);

namespace App;

use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;

/** The queue's tables, and what the finished jobs cost. It stands where the package uses queue-metrics. */
final class Backlog
{
    public function createTables(): void
    {
        Schema::create('jobs', static function (Blueprint $table): void {
            $table->id();
            $table->string('queue');
            $table->text('payload');
            $table->integer('attempts');
            $table->integer('reserved_at')->nullable();
            $table->integer('available_at');
            $table->integer('created_at');
        });
        Schema::create('failed_jobs', static function (Blueprint $table): void {
            $table->id();
            $table->string('connection');
            $table->string('queue');
            $table->text('payload');
            $table->text('exception');
            $table->timestamp('failed_at');
        });
        Schema::create('finished_jobs', static function (Blueprint $table): void {
            $table->string('queue');
            $table->double('cores');
            $table->double('mb');
        });
    }

    public function recordFinished(string $queue, float $cores, float $mb): void
    {
        DB::table('finished_jobs')->insert(['queue' => $queue, 'cores' => $cores, 'mb' => $mb]);
    }

    /** @return object{jobs: int, cores: ?float, mb: ?float} */
    public function meanCost(string $queue): object
    {
        return DB::table('finished_jobs')
            ->where('queue', $queue)
            ->selectRaw('count(*) as jobs, avg(cores) as cores, avg(mb) as mb')
            ->first();
    }

    /**
     * Counts jobs in progress too.
     *
     * @param list<string> $queues
     */
    public function waiting(array $queues): int
    {
        return DB::table('jobs')->whereIn('queue', $queues)->count();
    }

    public function finished(): int
    {
        return DB::table('finished_jobs')->count();
    }

    public function failed(): int
    {
        return DB::table('failed_jobs')->count();
    }
}

package dev.bootsoak;

import dev.bootsoak.capture.LogException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/** Does independent work on all cores, with the results and the first failure of doing it one item after another. */
final class InOrder<R> {
    /** Each thread holds a log's buffers and tallies, so memory must not follow the size of the machine. */
    static final int MOST_THREADS = 8;

    /** In a JVM that has just started, a second thread only repeats the first one's loading, and slows the compiler. */
    private static final long HEAD_START_MILLIS = 100;

    private final List<FutureTask<R>> tasks = new ArrayList<>();
    private final AtomicInteger next = new AtomicInteger();

    private InOrder() {}

    static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        InOrder<R> job = new InOrder<>();
        for (T item : items) {
            job.tasks.add(new FutureTask<>(() -> job.attempt(item, work)));
        }
        int threads = Math.min(Math.min(items.size(), Runtime.getRuntime().availableProcessors()), MOST_THREADS);
        for (int i = 1; i < threads; i++) {
            Thread helper = new Thread(job::help, "bootsoak");
            // After a failure, one that still waits on a pipe must not keep the program alive.
            helper.setDaemon(true);
            helper.start();
        }
        job.work();
        return job.results();
    }

    private <T> R attempt(T item, Function<T, R> work) {
        try {
            return work.apply(item);
        } catch (RuntimeException | Error failure) {
            // Every earlier item has been begun, and no later one matters.
            next.set(tasks.size());
            throw failure;
        }
    }

    private void help() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HEAD_START_MILLIS));
        work();
    }

    private void work() {
        for (int index = next.getAndIncrement(); index < tasks.size(); index = next.getAndIncrement()) {
            tasks.get(index).run();
        }
    }

    private List<R> results() {
        List<R> results = new ArrayList<>();
        try {
            for (FutureTask<R> task : tasks) {
                results.add(task.get());
            }
            return results;
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new LogException("interrupted while reading the logs");
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) Objects.requireNonNull(failed.getCause());
        }
    }
}

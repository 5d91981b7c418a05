// Two threads keep track of their jobs with generalized requests. The main thread opens many jobs.
// The other opens a short one and a long one, and closes the short one at once.
#include <assert.h>
#include <mpi.h>
#include <pthread.h>
#include <stddef.h>

enum { JOBS = 40 };

static int query_job(void* job, MPI_Status* status) {
    (void)job;
    MPI_Status_set_elements(status, MPI_BYTE, 0);
    return MPI_Status_set_cancelled(status, 0);
}

static int forget_job(void* job) {
    (void)job;
    return MPI_SUCCESS;
}

static int cancel_job(void* job, int is_complete) {
    (void)is_complete;
    return forget_job(job);
}

static MPI_Request open_job(void) {
    MPI_Request job;
    MPI_Grequest_start(query_job, forget_job, cancel_job, NULL, &job);
    return job;
}

static void close_job(MPI_Request job) {
    MPI_Grequest_complete(job);
    MPI_Request_free(&job);
}

static void* open_two_jobs(void* long_job) {
    MPI_Request short_job = open_job();
    *(MPI_Request*)long_job = open_job();
    close_job(short_job);
    return NULL;
}

int main(int argc, char** argv) {
    int provided;
    MPI_Request jobs[JOBS], long_job;
    pthread_t other;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    assert(provided == MPI_THREAD_MULTIPLE);
    if (pthread_create(&other, NULL, open_two_jobs, &long_job) != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    for (int i = 0; i < JOBS; i++)
        jobs[i] = open_job();
    pthread_join(other, NULL);
    for (int i = 0; i < JOBS; i++)
        assert(jobs[i] != long_job);
    for (int i = 0; i < JOBS; i++)
        close_job(jobs[i]);
    close_job(long_job);
    MPI_Finalize();
    return 0;
}

/* Constants of start-up, info objects and strings. */
#ifndef MINIMPI_MPI_ENVIRONMENT_H
#define MINIMPI_MPI_ENVIRONMENT_H

/* The standard and its ABI. */
#define MPI_ABI_SUBVERSION 0
#define MPI_ABI_VERSION 1
#define MPI_SUBVERSION 0
#define MPI_VERSION 5

/* Predefined handles. */
#define MPI_INFO_ENV ((MPI_Info)0x131)
#define MPI_INFO_NULL ((MPI_Info)0x130)
#define MPI_SESSION_NULL ((MPI_Session)0x120)

/* Levels of thread support, in rising order. */
#define MPI_THREAD_SINGLE 0
#define MPI_THREAD_FUNNELED 1024
#define MPI_THREAD_SERIALIZED 2048
#define MPI_THREAD_MULTIPLE 4096

/* The room that strings need. */
#define MPI_MAX_DATAREP_STRING 128
#define MPI_MAX_ERROR_STRING 512
#define MPI_MAX_INFO_KEY 256
#define MPI_MAX_INFO_VAL 1024
#define MPI_MAX_LIBRARY_VERSION_STRING 8192
#define MPI_MAX_OBJECT_NAME 128
#define MPI_MAX_PORT_NAME 1024
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_PSET_NAME_LEN 1024
#define MPI_MAX_STRINGTAG_LEN 1024

/* A status as Fortran sees it. */
#define MPI_F_ERROR 2
#define MPI_F_SOURCE 0
#define MPI_F_STATUS_SIZE 8
#define MPI_F_TAG 1

/* Empty argument lists for spawned programs. */
#define MPI_ARGVS_NULL ((char***)0)
#define MPI_ARGV_NULL ((char**)0)

#endif

/* Constants of one-sided communication. */
#ifndef MINIMPI_MPI_WINDOWS_H
#define MINIMPI_MPI_WINDOWS_H

/* Handles, flavours and memory models. */
#define MPI_WIN_FLAVOR_ALLOCATE 312
#define MPI_WIN_FLAVOR_CREATE 311
#define MPI_WIN_FLAVOR_DYNAMIC 313
#define MPI_WIN_FLAVOR_SHARED 314
#define MPI_WIN_NULL ((MPI_Win)0x110)
#define MPI_WIN_SEPARATE 322
#define MPI_WIN_UNIFIED 321

/* Kinds of lock. */
#define MPI_LOCK_EXCLUSIVE 301
#define MPI_LOCK_SHARED 302

/* Assertions, which may be combined with |. */
#define MPI_MODE_NOCHECK 1024
#define MPI_MODE_NOPRECEDE 2048
#define MPI_MODE_NOPUT 4096
#define MPI_MODE_NOSTORE 8192
#define MPI_MODE_NOSUCCEED 16384

#endif

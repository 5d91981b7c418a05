// Random sources give the same bytes in every run with the same seed.
#include "agent/libc/call.hpp"
#include "agent/livelock.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

namespace mpirepro::agent {
namespace {

// /dev/random and /dev/urandom, by the numbers in the kernel's devices.txt.
bool is_random_device(int descriptor) {
    struct stat status{};
    return fstat(descriptor, &status) == 0 && S_ISCHR(status.st_mode) &&
           (status.st_rdev == makedev(1, 8) || status.st_rdev == makedev(1, 9));
}

ssize_t read_seeded(void* /*cookie*/, char* buffer, std::size_t bytes) {
    return getrandom(buffer, bytes, 0);
}

// stdio reads past our `read`, so its stream is replaced.
FILE* seeded_if_random(FILE* stream) {
    if (stream == nullptr || controlled() == nullptr || !is_random_device(fileno(stream)))
        return stream;
    std::fclose(stream);
    return fopencookie(nullptr, "r", {.read = read_seeded});
}

std::uint32_t random_word() {
    std::uint32_t word = 0;
    read_seeded(nullptr, reinterpret_cast<char*>(&word), sizeof word);
    return word;
}

} // namespace

void fill_with_random_bytes(const Thread& self, void* buffer, std::size_t bytes) {
    const std::uint64_t seed =
        mix(block->plan.entropy, static_cast<std::uint64_t>(self.id.rank()) << 40U);
    for (std::size_t done = 0; done < bytes; done += sizeof(std::uint64_t)) {
        const std::uint64_t word = mix(seed, ++job->rank_of(self).random_words);
        std::memcpy(static_cast<char*>(buffer) + done, &word, std::min(sizeof word, bytes - done));
    }
    spoil_livelock_proof();
}

MPIREPRO_EXPORT ssize_t getrandom(void* buffer, std::size_t bytes, unsigned flags) {
    return syscall(SYS_getrandom, buffer, bytes, flags);
}

MPIREPRO_EXPORT int getentropy(void* buffer, std::size_t bytes) {
    return getrandom(buffer, bytes, 0) == static_cast<ssize_t>(bytes) ? 0 : -1;
}

MPIREPRO_EXPORT ssize_t read(int descriptor, void* buffer, std::size_t bytes) {
    const ssize_t count = MPIREPRO_REAL(read)(descriptor, buffer, bytes);
    if (const Thread* self = controlled();
        self != nullptr && count > 0 && is_random_device(descriptor))
        fill_with_random_bytes(*self, buffer, static_cast<std::size_t>(count));
    return count;
}

MPIREPRO_EXPORT FILE* fopen(const char* path, const char* mode) {
    return seeded_if_random(MPIREPRO_REAL(fopen)(path, mode));
}

MPIREPRO_EXPORT FILE* fopen64(const char* path, const char* mode) {
    return fopen(path, mode);
}

MPIREPRO_EXPORT std::uint32_t arc4random() noexcept {
    return random_word();
}

// std::random_device of libstdc++ and of libc++. The first would use a processor instruction.
MPIREPRO_EXPORT unsigned _ZNSt13random_device9_M_getvalEv(void* /*device*/) {
    return random_word();
}

MPIREPRO_EXPORT unsigned _ZNSt3__113random_deviceclEv(void* /*device*/) {
    return random_word();
}

} // namespace mpirepro::agent

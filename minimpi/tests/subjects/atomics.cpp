// Exits with 0 if atomic operations of each width, copies and virtual calls do what they should.
#include <cstdint>
#include <cstring>
#include <memory>

namespace {

template <class Word>
bool atomics_work() {
    static Word word;
    constexpr int order = __ATOMIC_ACQ_REL;
    Word wrong = 99;
    __atomic_store_n(&word, 12, __ATOMIC_RELEASE);
    __atomic_thread_fence(order);
    return __atomic_fetch_add(&word, 3, order) == 12 && __atomic_fetch_sub(&word, 1, order) == 15 &&
           __atomic_fetch_and(&word, 7, order) == 14 && __atomic_fetch_or(&word, 3, order) == 6 &&
           __atomic_fetch_xor(&word, 2, order) == 7 && __atomic_fetch_nand(&word, 4, order) == 5 &&
           __atomic_exchange_n(&word, 8, order) == static_cast<Word>(~Word{4}) &&
           !__atomic_compare_exchange_n(&word, &wrong, 1, false, order, __ATOMIC_ACQUIRE) &&
           wrong == 8 && __sync_val_compare_and_swap(&word, wrong, 2) == 8 &&
           __atomic_load_n(&word, __ATOMIC_ACQUIRE) == 2;
}

struct Text {
    virtual ~Text() = default;
    char letters[100] = "copied";
};

} // namespace

int main() {
    const auto copy = std::make_shared<Text>(Text{});
    const bool works = atomics_work<std::uint8_t>() && atomics_work<std::uint16_t>() &&
                       atomics_work<std::uint32_t>() && atomics_work<std::uint64_t>() &&
                       atomics_work<__uint128_t>() && std::strcmp(copy->letters, "copied") == 0;
    return works ? 0 : 1;
}

// Finds the most even way to write a number as a product.
#include "core/error.hpp"
#include "topology/grid.hpp"

#include <algorithm>
#include <climits>
#include <mpi.h>

namespace minimpi {
namespace {

// No int is a product of this many factors above one.
constexpr int factors_max = 31;

// Exact up to INT_MAX, and above it beyond.
std::int64_t bounded_power(std::int64_t base, int exponent) {
    std::int64_t power = 1;
    for (; exponent > 0 && power <= INT_MAX; --exponent)
        power *= base;
    return power;
}

int spread_of(const std::vector<int>& factors) {
    return factors.front() - factors.back();
}

// Of two falling lists with the same spread, the one whose small factors are larger is more even.
bool is_more_even(const std::vector<int>& one, const std::vector<int>& other) {
    if (spread_of(one) != spread_of(other))
        return spread_of(one) < spread_of(other);
    return std::lexicographical_compare(other.rbegin(), other.rend(), one.rbegin(), one.rend());
}

// Tries falling lists of factors, the smallest first factor first.
class FactorSearch {
public:
    FactorSearch(int product, int count) {
        for (int divisor = 1; divisor <= product / divisor; ++divisor) {
            if (product % divisor != 0)
                continue;
            divisors_.push_back(divisor);
            if (divisor != product / divisor)
                divisors_.push_back(product / divisor);
        }
        std::ranges::sort(divisors_);
        extend(product, count);
    }

    const std::vector<int>& best() const { return best_; }

private:
    // NOLINTNEXTLINE(misc-no-recursion): at most factors_max deep
    void extend(int rest, int count) {
        if (count == 0) {
            if (best_.empty() || is_more_even(chosen_, best_))
                best_ = chosen_;
            return;
        }
        for (const int factor : divisors_) {
            if (!chosen_.empty() && factor > chosen_.back())
                return;
            if (rest % factor != 0 || bounded_power(factor, count) < rest)
                continue;
            if (!could_improve(chosen_.empty() ? factor : chosen_.front(), rest / factor,
                               count - 1))
                return;
            chosen_.push_back(factor);
            extend(rest / factor, count - 1);
            chosen_.pop_back();
        }
    }

    bool could_improve(int largest, int rest, int count) const {
        if (best_.empty())
            return true;
        const int smallest = largest - spread_of(best_);
        return bounded_power(smallest, count) <= rest;
    }

    std::vector<int> divisors_;
    std::vector<int> chosen_;
    std::vector<int> best_;
};

} // namespace

void balance_dimensions(int ranks, std::span<int> lengths) {
    require(ranks > 0, MPI_ERR_ARG, "the number of ranks is not positive");
    int rest = ranks;
    for (const int length : lengths) {
        if (length < 0 || (length > 0 && rest % length != 0))
            fail(MPI_ERR_DIMS, "the given lengths do not divide %d ranks", ranks);
        rest /= std::max(length, 1);
    }
    const auto open = std::min<std::ptrdiff_t>(std::ranges::count(lengths, 0), factors_max);
    if (open == 0 && rest != 1)
        fail(MPI_ERR_DIMS, "the given lengths do not multiply to %d ranks", ranks);
    const FactorSearch search(rest, static_cast<int>(open));
    auto factor = search.best().begin();
    for (int& length : lengths)
        if (length == 0)
            length = factor == search.best().end() ? 1 : *factor++;
}

} // namespace minimpi

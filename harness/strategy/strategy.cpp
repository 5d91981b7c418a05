// Builds the strategy that a recipe names.
#include "strategy/extremes.hpp"
#include "strategy/guided.hpp"
#include "strategy/partial_order.hpp"
#include "strategy/pauses.hpp"
#include "strategy/priority_changes.hpp"
#include "strategy/starve_rank.hpp"
#include "strategy/weighted_walk.hpp"

#include <new>

namespace mpirepro::strategy {
namespace {

template <typename Kind, typename... Arguments>
Strategy* build(void* storage, const Arguments&... arguments) {
    static_assert(sizeof(Kind) <= bytes_max);
    return new (storage) Kind(arguments...);
}

} // namespace

Strategy* create(const Setting& setting, void* storage) {
    switch (setting.recipe.kind) {
    case StrategyKind::replay: return build<Replay>(storage, setting);
    case StrategyKind::replay_buffered: return build<ReplayBuffered>(storage, setting);
    case StrategyKind::nothing_buffers: return build<NothingBuffers>(storage);
    case StrategyKind::everything_late: return build<EverythingLate>(storage);
    case StrategyKind::random_options: return build<RandomOptions>(storage, setting);
    case StrategyKind::sparse: return build<Sparse>(storage, setting);
    case StrategyKind::partial_order: return build<PartialOrder>(storage, setting);
    case StrategyKind::weighted_walk: return build<WeightedWalk>(storage, setting);
    case StrategyKind::priority_changes: return build<PriorityChanges>(storage, setting);
    case StrategyKind::starve_rank: return build<StarveRank>(storage, setting);
    case StrategyKind::pauses: return build<Pauses>(storage, setting);
    case StrategyKind::guided: return build<Guided>(storage, setting);
    }
    return nullptr;
}

} // namespace mpirepro::strategy

// The one schedule of all neighbourhood collectives.
#include "coll/algorithms.hpp"
#include "topology/topology.hpp"

namespace minimpi::coll {

// Messages between two ranks match in order. Along a periodic dimension of one or two ranks both
// neighbours are the same rank, and what it sends downwards arrives from above: so on a grid each
// pair of receives is posted the other way round.
void plan_neighbour_exchange(Schedule& schedule, const Blocks& outgoing, const Blocks& incoming) {
    const Topology& topology = topology_of(schedule.comm);
    const std::size_t swap = std::holds_alternative<Grid>(topology.shape) ? 1 : 0;
    for (std::size_t turn = 0; turn < incoming.size(); ++turn)
        if (const std::size_t edge = turn ^ swap; topology.sources[edge] != MPI_PROC_NULL)
            schedule.receive(topology.sources[edge], incoming[edge]);
    for (std::size_t edge = 0; edge < outgoing.size(); ++edge)
        if (topology.destinations[edge] != MPI_PROC_NULL)
            schedule.send(topology.destinations[edge], outgoing[edge]);
}

} // namespace minimpi::coll

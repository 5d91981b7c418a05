// Makes communicators that have a topology.
#include "topology/topology.hpp"

#include "coll/internal.hpp"
#include "comm/creation.hpp"
#include "control/seams.hpp"

namespace minimpi {
namespace {

Communicator* split_off_first_ranks(Communicator& parent, int count) {
    return split_communicator(parent, parent.rank < count ? 0 : MPI_UNDEFINED, parent.rank);
}

Communicator* attach_grid(Communicator* comm, Grid grid) {
    if (comm) {
        const std::vector<int> neighbours = grid.neighbours_of(comm->rank);
        comm->topology =
            std::make_shared<Topology>(Topology{std::move(grid), neighbours, neighbours});
    }
    return comm;
}

Communicator* attach_edges(Communicator* comm, std::span<const Edge> incoming,
                           std::span<const Edge> outgoing, bool weighted) {
    Topology topology{DistributedGraph{weighted}};
    auto& weights = std::get<DistributedGraph>(topology.shape);
    for (const Edge& edge : incoming) {
        topology.sources.push_back(edge.source);
        weights.source_weights.push_back(edge.weight);
    }
    for (const Edge& edge : outgoing) {
        topology.destinations.push_back(edge.destination);
        weights.destination_weights.push_back(edge.weight);
    }
    comm->topology = std::make_shared<Topology>(std::move(topology));
    return comm;
}

void check_edges(const Communicator& comm, std::span<const Edge> edges) {
    for (const Edge& edge : edges) {
        comm.group->world_rank_at(edge.source);
        comm.group->world_rank_at(edge.destination);
        require(edge.weight >= 0, MPI_ERR_ARG, "the weight of an edge is negative");
    }
}

} // namespace

std::span<const int> Graph::neighbours_of(int node) const {
    if (node < 0 || node >= size())
        fail(MPI_ERR_RANK, "rank %d is not in a graph of %d", node, size());
    return std::span(edges).first(edges_up_to[node]).subspan(node == 0 ? 0 : edges_up_to[node - 1]);
}

const Topology& topology_of(const Communicator& comm) {
    require(comm.topology != nullptr, MPI_ERR_TOPOLOGY, "the communicator has no topology");
    return *comm.topology;
}

Graph checked_graph(std::span<const int> edges_up_to, const int* edges, int nodes_max) {
    if (std::cmp_greater(edges_up_to.size(), nodes_max))
        fail(MPI_ERR_ARG, "a graph of %zu nodes does not fit in a communicator of %d",
             edges_up_to.size(), nodes_max);
    int edge_count = 0;
    for (const int count : edges_up_to)
        require(count >= std::exchange(edge_count, count), MPI_ERR_ARG,
                "the graph's index is negative or decreases");
    require(edges != nullptr || edge_count == 0, MPI_ERR_ARG, "the array of edges is null");
    Graph graph{{edges_up_to.begin(), edges_up_to.end()}, {edges, edges + edge_count}};
    for (const int node : graph.edges)
        if (node < 0 || node >= graph.size())
            fail(MPI_ERR_ARG, "an edge leads to node %d of %d", node, graph.size());
    return graph;
}

Communicator* create_with_grid(Communicator& parent, Grid grid) {
    Communicator* comm = split_off_first_ranks(parent, grid.size());
    return attach_grid(comm, std::move(grid));
}

// Ranks belong together if they agree in every dimension that is dropped.
Communicator* create_with_subgrid(Communicator& parent, std::span<const int> keeps_dimension) {
    const auto& grid = shape_of<Grid>(parent);
    std::vector<int> corner = grid.coordinates_of(parent.rank);
    Grid subgrid;
    for (std::size_t axis = 0; axis < corner.size(); ++axis) {
        if (keeps_dimension[axis] != 0) {
            subgrid.dimensions.push_back(grid.dimensions[axis]);
            corner[axis] = 0;
        }
    }
    Communicator* comm = split_communicator(parent, grid.rank_at(corner), parent.rank);
    return attach_grid(comm, std::move(subgrid));
}

Communicator* create_with_graph(Communicator& parent, Graph graph) {
    Communicator* comm = split_off_first_ranks(parent, graph.size());
    if (comm) {
        const auto own = graph.neighbours_of(comm->rank);
        const std::vector<int> neighbours(own.begin(), own.end());
        comm->topology =
            std::make_shared<Topology>(Topology{std::move(graph), neighbours, neighbours});
    }
    return comm;
}

Communicator* create_with_own_edges(Communicator& parent, std::span<const Edge> incoming,
                                    std::span<const Edge> outgoing, bool weighted) {
    check_edges(parent, incoming);
    check_edges(parent, outgoing);
    return attach_edges(duplicate_communicator(parent), incoming, outgoing, weighted);
}

// Both ends list parallel edges in the same order: by the rank that named them.
Communicator* create_with_any_edges(Communicator& parent, std::span<const Edge> edges,
                                    bool weighted) {
    check_edges(parent, edges);
    std::vector<std::vector<Edge>> for_rank(parent.size());
    for (const Edge& edge : edges) {
        for_rank[edge.source].push_back(edge);
        if (edge.destination != edge.source)
            for_rank[edge.destination].push_back(edge);
    }
    const control::ScopedOperation operation(
        {.kind = control::Operation::Kind::collective, .context = parent.context});
    std::vector<Edge> incoming;
    std::vector<Edge> outgoing;
    for (const Edge& edge : coll::deliver_lists(parent, for_rank, operation.token())) {
        if (edge.destination == parent.rank)
            incoming.push_back(edge);
        if (edge.source == parent.rank)
            outgoing.push_back(edge);
    }
    return attach_edges(duplicate_communicator(parent, operation.token()), incoming, outgoing,
                        weighted);
}

} // namespace minimpi

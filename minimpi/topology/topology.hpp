// The virtual topology of a communicator. Making one never reorders ranks.
#pragma once

#include "comm/communicator.hpp"
#include "topology/grid.hpp"

#include <variant>

namespace minimpi {

// The whole graph, as MPI_Graph_create takes it.
struct Graph {
    std::vector<int> edges_up_to; // for each node, the number of edges of it and all before it
    std::vector<int> edges;

    int size() const { return static_cast<int>(edges_up_to.size()); }
    // Fails with MPI_ERR_RANK for a node outside the graph.
    std::span<const int> neighbours_of(int node) const;
};

// A rank knows only its own edges.
struct DistributedGraph {
    bool weighted = false;
    std::vector<int> source_weights;
    std::vector<int> destination_weights;
};

struct Topology {
    std::variant<Grid, Graph, DistributedGraph> shape;
    // This rank's neighbours, in the order of a neighbourhood collective's blocks.
    std::vector<int> sources;
    std::vector<int> destinations;
};

// Both fail with MPI_ERR_TOPOLOGY.
const Topology& topology_of(const Communicator& comm);
template <class Shape>
const Shape& shape_of(const Communicator& comm) {
    const Shape* shape = std::get_if<Shape>(&topology_of(comm).shape);
    require(shape != nullptr, MPI_ERR_TOPOLOGY, "the communicator has another kind of topology");
    return *shape;
}

// Checks the edges, and that the graph has at most `nodes_max` nodes.
Graph checked_graph(std::span<const int> edges_up_to, const int* edges, int nodes_max);

struct Edge {
    int source;
    int destination;
    int weight;
};

// All of these are collective, as those of comm/creation.hpp are.
Communicator* create_with_grid(Communicator& parent, Grid grid);
Communicator* create_with_subgrid(Communicator& parent, std::span<const int> keeps_dimension);
Communicator* create_with_graph(Communicator& parent, Graph graph);
Communicator* create_with_own_edges(Communicator& parent, std::span<const Edge> incoming,
                                    std::span<const Edge> outgoing, bool weighted);
Communicator* create_with_any_edges(Communicator& parent, std::span<const Edge> edges,
                                    bool weighted);

} // namespace minimpi

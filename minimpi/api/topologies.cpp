// The calls that make and query Cartesian grids and graphs.
#include "api/derivation.hpp"
#include "topology/topology.hpp"

#include <algorithm>

using namespace minimpi;

namespace {

template <class T>
std::span<T> per_dimension(T* first, int count) {
    require(count >= 0, MPI_ERR_DIMS, "the number of dimensions is negative");
    return api::array(first, count);
}

template <class T>
std::span<T> per_dimension(T* first, const Grid& grid) {
    return api::array(first, std::ssize(grid.dimensions));
}

template <class T>
std::span<T> graph_array(T* first, int count) {
    require(count >= 0, MPI_ERR_ARG, "a number of nodes or edges is negative");
    return api::array(first, count);
}

void require_room_for_coordinates(const Grid& grid, int room) {
    if (room < std::ssize(grid.dimensions))
        fail(MPI_ERR_ARG, "the grid has %zu dimensions, not %d", grid.dimensions.size(), room);
}

void copy_what_fits(std::span<const int> values, int* destination, int room) {
    const auto target = graph_array(destination, std::min(room, static_cast<int>(values.size())));
    std::copy_n(values.begin(), target.size(), target.begin());
}

Grid grid_for(const Communicator& comm, int ndims, const int* dims, const int* periods) {
    require_intracommunicator(comm);
    return checked_grid(per_dimension(dims, ndims), per_dimension(periods, ndims), comm.size());
}

Graph graph_for(const Communicator& comm, int nnodes, const int* index, const int* edges) {
    require_intracommunicator(comm);
    return checked_graph(graph_array(index, nnodes), edges, comm.size());
}

int rank_among_first(const Communicator& comm, int count) {
    return comm.rank < count ? comm.rank : MPI_UNDEFINED;
}

int weight_at(const int* weights, std::size_t edge) {
    if (weights == MPI_UNWEIGHTED)
        return 1;
    require(weights != nullptr && weights != MPI_WEIGHTS_EMPTY, MPI_ERR_ARG,
            "there are edges, but no weights and not MPI_UNWEIGHTED");
    return weights[edge];
}

void copy_weights_out(std::span<const int> weights, int* destination, int room) {
    if (destination != MPI_UNWEIGHTED && destination != MPI_WEIGHTS_EMPTY)
        copy_what_fits(weights, destination, room);
}

} // namespace

MINIMPI_EXPORT(Topo_test);
int PMPI_Topo_test(MPI_Comm comm, int* status) {
    return api::call(MINIMPI_HERE, comm, [&] {
        constexpr std::array kinds{MPI_CART, MPI_GRAPH, MPI_DIST_GRAPH};
        const auto& topology = communicator_from(comm).topology;
        api::out(status) = topology ? kinds[topology->shape.index()] : MPI_UNDEFINED;
    });
}

MINIMPI_EXPORT(Dims_create);
int PMPI_Dims_create(int nnodes, int ndims, int dims[]) {
    return api::call(MINIMPI_HERE, nullptr,
                     [&] { balance_dimensions(nnodes, per_dimension(dims, ndims)); });
}

MINIMPI_EXPORT(Cart_create);
int PMPI_Cart_create(MPI_Comm comm_old, int ndims, const int dims[], const int periods[],
                     int /*reorder*/, MPI_Comm* comm_cart) {
    return api::derive_communicator(MINIMPI_HERE, comm_old, comm_cart, [&](Communicator& parent) {
        return create_with_grid(parent, grid_for(parent, ndims, dims, periods));
    });
}

MINIMPI_EXPORT(Cart_sub);
int PMPI_Cart_sub(MPI_Comm comm, const int remain_dims[], MPI_Comm* newcomm) {
    return api::derive_communicator(MINIMPI_HERE, comm, newcomm, [&](Communicator& parent) {
        return create_with_subgrid(parent, per_dimension(remain_dims, shape_of<Grid>(parent)));
    });
}

MINIMPI_EXPORT(Cart_map);
int PMPI_Cart_map(MPI_Comm comm, int ndims, const int dims[], const int periods[], int* newrank) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Communicator& parent = communicator_from(comm);
        api::out(newrank) = rank_among_first(parent, grid_for(parent, ndims, dims, periods).size());
    });
}

MINIMPI_EXPORT(Cartdim_get);
int PMPI_Cartdim_get(MPI_Comm comm, int* ndims) {
    return api::call(MINIMPI_HERE, comm, [&] {
        api::out(ndims) =
            static_cast<int>(shape_of<Grid>(communicator_from(comm)).dimensions.size());
    });
}

MINIMPI_EXPORT(Cart_get);
int PMPI_Cart_get(MPI_Comm comm, int maxdims, int dims[], int periods[], int coords[]) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Communicator& communicator = communicator_from(comm);
        const auto& grid = shape_of<Grid>(communicator);
        require_room_for_coordinates(grid, maxdims);
        for (std::size_t axis = 0; axis < grid.dimensions.size(); ++axis) {
            per_dimension(dims, grid)[axis] = grid.dimensions[axis].length;
            per_dimension(periods, grid)[axis] = grid.dimensions[axis].periodic ? 1 : 0;
        }
        copy_what_fits(grid.coordinates_of(communicator.rank), coords, maxdims);
    });
}

MINIMPI_EXPORT(Cart_coords);
int PMPI_Cart_coords(MPI_Comm comm, int rank, int maxdims, int coords[]) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const auto& grid = shape_of<Grid>(communicator_from(comm));
        require_room_for_coordinates(grid, maxdims);
        copy_what_fits(grid.coordinates_of(rank), coords, maxdims);
    });
}

MINIMPI_EXPORT(Cart_rank);
int PMPI_Cart_rank(MPI_Comm comm, const int coords[], int* rank) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const auto& grid = shape_of<Grid>(communicator_from(comm));
        api::out(rank) = grid.rank_at(per_dimension(coords, grid));
    });
}

MINIMPI_EXPORT(Cart_shift);
int PMPI_Cart_shift(MPI_Comm comm, int direction, int disp, int* rank_source, int* rank_dest) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Communicator& communicator = communicator_from(comm);
        const auto& grid = shape_of<Grid>(communicator);
        if (direction < 0 || direction >= std::ssize(grid.dimensions))
            fail(MPI_ERR_ARG, "there is no direction %d in a grid of %zu dimensions", direction,
                 grid.dimensions.size());
        api::out(rank_source) = grid.shifted(communicator.rank, direction, -std::int64_t{disp});
        api::out(rank_dest) = grid.shifted(communicator.rank, direction, disp);
    });
}

MINIMPI_EXPORT(Graph_create);
int PMPI_Graph_create(MPI_Comm comm_old, int nnodes, const int indx[], const int edges[],
                      int /*reorder*/, MPI_Comm* comm_graph) {
    return api::derive_communicator(MINIMPI_HERE, comm_old, comm_graph, [&](Communicator& parent) {
        return create_with_graph(parent, graph_for(parent, nnodes, indx, edges));
    });
}

MINIMPI_EXPORT(Graph_map);
int PMPI_Graph_map(MPI_Comm comm, int nnodes, const int indx[], const int edges[], int* newrank) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Communicator& parent = communicator_from(comm);
        api::out(newrank) = rank_among_first(parent, graph_for(parent, nnodes, indx, edges).size());
    });
}

MINIMPI_EXPORT(Graphdims_get);
int PMPI_Graphdims_get(MPI_Comm comm, int* nnodes, int* nedges) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const auto& graph = shape_of<Graph>(communicator_from(comm));
        api::out(nnodes) = graph.size();
        api::out(nedges) = static_cast<int>(graph.edges.size());
    });
}

MINIMPI_EXPORT(Graph_get);
int PMPI_Graph_get(MPI_Comm comm, int maxindex, int maxedges, int indx[], int edges[]) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const auto& graph = shape_of<Graph>(communicator_from(comm));
        copy_what_fits(graph.edges_up_to, indx, maxindex);
        copy_what_fits(graph.edges, edges, maxedges);
    });
}

MINIMPI_EXPORT(Graph_neighbors_count);
int PMPI_Graph_neighbors_count(MPI_Comm comm, int rank, int* nneighbors) {
    return api::call(MINIMPI_HERE, comm, [&] {
        api::out(nneighbors) =
            static_cast<int>(shape_of<Graph>(communicator_from(comm)).neighbours_of(rank).size());
    });
}

MINIMPI_EXPORT(Graph_neighbors);
int PMPI_Graph_neighbors(MPI_Comm comm, int rank, int maxneighbors, int neighbors[]) {
    return api::call(MINIMPI_HERE, comm, [&] {
        copy_what_fits(shape_of<Graph>(communicator_from(comm)).neighbours_of(rank), neighbors,
                       maxneighbors);
    });
}

MINIMPI_EXPORT(Dist_graph_create_adjacent);
int PMPI_Dist_graph_create_adjacent(MPI_Comm comm_old, int indegree, const int sources[],
                                    const int sourceweights[], int outdegree,
                                    const int destinations[], const int destweights[],
                                    MPI_Info info, int /*reorder*/, MPI_Comm* comm_dist_graph) {
    const auto make = [&](Communicator& parent) {
        require_intracommunicator(parent);
        hints_from(info);
        std::vector<Edge> incoming;
        std::vector<Edge> outgoing;
        for (const int source : graph_array(sources, indegree))
            incoming.push_back({source, parent.rank, weight_at(sourceweights, incoming.size())});
        for (const int destination : graph_array(destinations, outdegree))
            outgoing.push_back({parent.rank, destination, weight_at(destweights, outgoing.size())});
        return create_with_own_edges(parent, incoming, outgoing,
                                     sourceweights != MPI_UNWEIGHTED &&
                                         destweights != MPI_UNWEIGHTED);
    };
    return api::derive_communicator(MINIMPI_HERE, comm_old, comm_dist_graph, make);
}

MINIMPI_EXPORT(Dist_graph_create);
int PMPI_Dist_graph_create(MPI_Comm comm_old, int n, const int sources[], const int degrees[],
                           const int destinations[], const int weights[], MPI_Info info,
                           int /*reorder*/, MPI_Comm* comm_dist_graph) {
    const auto make = [&](Communicator& parent) {
        require_intracommunicator(parent);
        hints_from(info);
        std::vector<Edge> edges;
        auto degree = graph_array(degrees, n).begin();
        for (const int source : graph_array(sources, n))
            for (const int destination : graph_array(destinations + edges.size(), *degree++))
                edges.push_back({source, destination, weight_at(weights, edges.size())});
        return create_with_any_edges(parent, edges, weights != MPI_UNWEIGHTED);
    };
    return api::derive_communicator(MINIMPI_HERE, comm_old, comm_dist_graph, make);
}

MINIMPI_EXPORT(Dist_graph_neighbors_count);
int PMPI_Dist_graph_neighbors_count(MPI_Comm comm, int* indegree, int* outdegree, int* weighted) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const auto& graph = shape_of<DistributedGraph>(communicator_from(comm));
        api::out(indegree) = static_cast<int>(graph.source_weights.size());
        api::out(outdegree) = static_cast<int>(graph.destination_weights.size());
        api::out(weighted) = graph.weighted ? 1 : 0;
    });
}

MINIMPI_EXPORT(Dist_graph_neighbors);
int PMPI_Dist_graph_neighbors(MPI_Comm comm, int maxindegree, int sources[], int sourceweights[],
                              int maxoutdegree, int destinations[], int destweights[]) {
    return api::call(MINIMPI_HERE, comm, [&] {
        const Communicator& communicator = communicator_from(comm);
        const auto& graph = shape_of<DistributedGraph>(communicator);
        copy_what_fits(communicator.topology->sources, sources, maxindegree);
        copy_what_fits(communicator.topology->destinations, destinations, maxoutdegree);
        if (graph.weighted) {
            copy_weights_out(graph.source_weights, sourceweights, maxindegree);
            copy_weights_out(graph.destination_weights, destweights, maxoutdegree);
        }
    });
}

// Opens and closes the component "coll / nbc".
#include "coll/component.hpp"

#include "coll/shelf.hpp"
#include "core/cache_line.hpp"
#include "core/component.hpp"

namespace minimpi {
namespace coll {

constinit ListObject<Collective> active_requests;
constinit FreeList collective_blocks;

namespace {

constexpr std::size_t collectives_per_growth = 8;

int open_nbc() {
    open_channel();
    active_requests.construct();
    return collective_blocks.init(sizeof(Collective), cache_line_bytes(), collectives_per_growth);
}

void close_nbc() {
    active_requests.destruct();
    clear_shelf();
    collective_blocks.close();
    close_channel();
}

} // namespace
} // namespace coll

extern const Component collective_component{"coll", "nbc", coll::open_nbc, coll::close_nbc,
                                            coll::progress_collectives};

} // namespace minimpi

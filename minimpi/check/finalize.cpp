// What is checked when a rank ends its use of MPI.
#include "check/collectives.hpp"
#include "check/handles.hpp"
#include "check/messages.hpp"
#include "check/requests.hpp"

namespace minimpi::check {

void finalize_begun() {
    report_unfinished_operations();
    enlist_finalize();
}

void finalize_ended() {
    report_unattended_collectives();
    report_unreceived_messages();
    report_leaks();
    control::hooks->expect_finalize({});
}

} // namespace minimpi::check

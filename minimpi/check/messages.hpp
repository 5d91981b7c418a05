// The messages that are under way anywhere in the job.
#pragma once

namespace minimpi::check {

// A receive that the program will not wait for may still take any message to this rank.
void note_unattended_receive();
void report_unreceived_messages();

} // namespace minimpi::check

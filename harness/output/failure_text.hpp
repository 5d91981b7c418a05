// Prints a failure, for every verb: what broke, who did what and where, and why it could.
#pragma once

#include "case/case.hpp"
#include "explore/exploration.hpp"

namespace mpirepro {

// What a case's report says, to be shown beside the run's own stacks.
struct Comparison {
    const Defect& defect;
    const std::vector<std::size_t>& matches;
};

// "SIGSEGV at 0x10 in rank 1", safe to print.
std::string headline_in_rank(const Signature& failure);
std::string headline_with_rank(const RunFailure& failure);

// `heading` opens the first line, and `context` closes it in brackets.
void print_failure(std::string_view heading, const RunResult& result, std::string_view context,
                   const Comparison* comparison = nullptr);

// "schedule 2 of 1000, seed 7, shrunk to 3 decisions".
std::string search_context(const Reproduction& reproduction, const Budget& budget,
                           std::uint64_t seed);

// The file, and the command that replays it.
void print_warnings(const std::vector<Misuse>& warnings);

void print_saved(const Reproduction& reproduction, std::string_view indent = "");

// The last lines of a job's output, each after the label.
void print_output(std::string_view label, const std::string& text);

void print_unknown(std::string_view reason, const RunResult* undecided);

void print_writes_elsewhere(const std::vector<std::string>& paths);

} // namespace mpirepro

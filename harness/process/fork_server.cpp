// One started program, stopped before main by the agent, which forks the ranks of each run.
#include "process/fork_server.hpp"

#include "base/files.hpp"
#include "base/streams.hpp"
#include "process/installation.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <gelf.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace mpirepro {
namespace {

constexpr const char* agent_file_name = "libmpirepro_agent.so";
// Names a folder with another build of libmpi_abi, to use in place of the one beside us.
constexpr const char* minimpi_folder_variable = "MPIREPRO_MINIMPI";
constexpr const char* claimed_processor_count = "4";
// Shell scripts use the descriptors below this for themselves.
constexpr int first_inherited_descriptor = 10;

Descriptor open_for_appending(const std::filesystem::path& file) {
    return Descriptor(checked(open(file.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
                              "create " + file.string()));
}

Descriptor moved_up(const Descriptor& descriptor) {
    return Descriptor(checked(fcntl(descriptor.get(), F_DUPFD_CLOEXEC, first_inherited_descriptor),
                              "duplicate a descriptor"));
}

bool is_static_executable(const std::filesystem::path& program) {
    const Descriptor file(open(program.c_str(), O_RDONLY | O_CLOEXEC));
    elf_version(EV_CURRENT);
    const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                  elf_end);
    std::size_t segments = 0;
    if (!elf || elf_getphdrnum(elf.get(), &segments) != 0)
        return false;
    for (std::size_t index = 0; index < segments; ++index)
        if (GElf_Phdr header{};
            gelf_getphdr(elf.get(), static_cast<int>(index), &header) != nullptr &&
            header.p_type == PT_INTERP)
            return false;
    return true;
}

// The reader lives on from run to run, and may not have caught up when a check looks.
void require_output_without_pipe(pid_t server) {
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
        if (std::filesystem::is_fifo(fmt::format("/proc/{}/fd/{}", server, descriptor)))
            throw CannotTell("a wrapper pipes the program's output into another command, so "
                             "--check cannot see one run's output. Move that command into --check");
}

void prepend(std::string& list, const std::string& entry) {
    list = list.empty() ? entry : entry + ":" + list;
}

void add_agent(Environment& environment, const Platform& platform) {
    preload_agent(environment);
    if (!platform.library_folder.empty())
        prepend(environment["LD_LIBRARY_PATH"], platform.library_folder);
    else if (const char* other_build = std::getenv(minimpi_folder_variable);
             other_build != nullptr && *other_build != 0)
        prepend(environment["LD_LIBRARY_PATH"], std::filesystem::absolute(other_build));
    environment["LD_BIND_NOW"] = "1"; // once in the server, not again in each rank
    environment[agent::processors_variable] = claimed_processor_count;
    // Threads must wait in calls that we see, and none may start before the fork.
    environment["GOMP_SPINCOUNT"] = "0";
    environment["OMP_WAIT_POLICY"] = "passive";
    environment["KMP_BLOCKTIME"] = "0";
    environment["KMP_AFFINITY"] = "disabled";
    environment["OPENBLAS_NUM_THREADS"] = "1";
    // Looking for leaks would make each run forty times as long.
    prepend(environment["ASAN_OPTIONS"], "detect_leaks=0:print_legend=0");
    // By itself it only prints, and the run would pass.
    prepend(environment["UBSAN_OPTIONS"], "halt_on_error=1:print_summary=1");
    for (const char* name : {minimpi::job::rank_variable, minimpi::job::notice_variable})
        environment.erase(name);
    if (!platform.sysfs.empty())
        environment[minimpi::job::sysfs_variable] = platform.sysfs;
}

} // namespace

void preload_agent(Environment& environment) {
    const std::filesystem::path libraries = installation_root() / "lib";
    const std::string agent = libraries / agent_file_name;
    if (!std::filesystem::exists(agent))
        throw CannotTell(fmt::format("{} is missing. Build the project again", agent));
    // The loader splits LD_PRELOAD at spaces, but a full path outlives a script that sets
    // LD_LIBRARY_PATH.
    prepend(environment["LD_PRELOAD"],
            agent.find(' ') == std::string::npos ? agent : agent_file_name);
    prepend(environment["LD_LIBRARY_PATH"], libraries);
    // To give memory back, clang's allocator reads the clock: through the agent, even inside dlsym.
    prepend(environment["ASAN_OPTIONS"],
            "verify_asan_link_order=0:allocator_release_to_os_interval_ms=-1");
}

OutputFiles::OutputFiles(const std::filesystem::path& folder)
    : output_path(folder / "stdout"), error_path(folder / "stderr"),
      output(open_for_appending(output_path)), error(open_for_appending(error_path)) {}

void OutputFiles::clear() const {
    for (const int file : {output.get(), error.get()})
        if (lseek(file, 0, SEEK_END) > 0)
            checked(ftruncate(file, 0), "clear a run's output");
}

void ForkServer::Unmapper::operator()(agent::RunBlock* block) const {
    munmap(block, sizeof *block);
}

ForkServer::ForkServer(const Job& job, Workspace& workspace, const OutputFiles& files,
                       Janitor& janitor, int worker)
    : workspace_(workspace), core_(worker) {
    const std::string& program = job.settings.command.front();
    if (is_static_executable(job.directory / find_program(program, job.directory)))
        throw CannotTell(
            fmt::format("{} is linked statically, so the scheduler cannot be loaded into "
                        "it. Link it with mpicc.minimpi, without -static",
                        program));

    const Descriptor memory = moved_up(Descriptor(
        checked(memfd_create(agent::scheduler_memory_name, MFD_CLOEXEC), "create shared memory")));
    checked(ftruncate(memory.get(), sizeof(agent::RunBlock)), "size shared memory");
    void* address =
        mmap(nullptr, sizeof(agent::RunBlock), PROT_READ | PROT_WRITE, MAP_SHARED, memory.get(), 0);
    checked(address == MAP_FAILED ? -1 : 0, "map shared memory");
    block_.reset(static_cast<agent::RunBlock*>(address));

    Ends ends = open_socket_pair(SOCK_STREAM);
    channel_ = std::move(ends.first);
    open_input(job);
    struct stat input_status{};
    checked(fstat(input_.get(), &input_status), "examine standard input");
    block_->input_inode = input_status.st_ino;
    {
        const Descriptor server_end = moved_up(std::exchange(ends.second, {}));
        Launch launch{.command = job.settings.command,
                      .input = input_.get(),
                      .output = files.output.get(),
                      .error = files.error.get(),
                      .inherited = {server_end.get(), memory.get()},
                      .own_group = true,
                      .prepare = [this] {
                          core_.settle_job();
                          return 0;
                      }};
        restore_variables(launch.environment, job.settings.variables);
        add_agent(launch.environment, job.platform);
        launch.environment[agent::channel_variable] =
            fmt::format("{} {}", server_end.get(), memory.get());
        workspace.enclose(launch);
        child_.emplace(launch);
    }
    guard_.emplace(janitor, *child_);
    try {
        await_greeting(job, files);
        if (!job.settings.check.empty())
            require_output_without_pipe(block_->server_process);
        workspace.keep(block_->server_process);
        workspace.follow_ranks(block_->processes);
    } catch (...) {
        stop();
        throw;
    }
}

// Ranks that are killed along with their server leave no record of the processor time they used.
ForkServer::~ForkServer() {
    constexpr int reaping_ms_max = 1'000;
    constexpr agent::Command reap = agent::Command::reap;
    pollfd answer{channel_.get(), POLLIN, 0};
    if (is_idle_ && ::send(channel_.get(), &reap, 1, MSG_NOSIGNAL) == 1)
        poll(&answer, 1, reaping_ms_max);
    stop();
}

void ForkServer::stop() {
    workspace_.follow_ranks({});
    child_.reset();
    guard_.reset();
}

void ForkServer::open_input(const Job& job) {
    if (const std::string* content = job.input->content()) {
        input_ = file_in_memory(*content);
        return;
    }
    std::tie(input_, pending_input_) = open_pipe();
    // One byte fills the only buffer of the smallest pipe. So it becomes writable as soon as any
    // process reads, and one that asks poll or select first is told to go ahead.
    checked(fcntl(pending_input_.get(), F_SETPIPE_SZ, 1), "size a pipe");
    checked(write(pending_input_.get(), "\n", 1), "write to a pipe");
}

// False if the time runs out.
bool ForkServer::await_answer(int timeout_ms) {
    std::array<pollfd, 3> events{{{channel_.get(), POLLIN, 0},
                                  {workspace_.alarm(), POLLIN, 0},
                                  {pending_input_.get(), POLLOUT, 0}}};
    checked(TEMP_FAILURE_RETRY(poll(events.data(), events.size(), timeout_ms)), "wait for a run");
    const auto& [answer, alarm, input] = events;
    if (alarm.revents != 0 || input.revents != 0)
        throw Interruption{.wants_input = input.revents != 0};
    return answer.revents != 0;
}

void ForkServer::await_greeting(const Job& job, const OutputFiles& files) {
    const double patience_seconds = job.settings.stall_seconds * 2;
    const bool stirred = await_answer(static_cast<int>(std::min(patience_seconds, 1e6) * 1000));
    char greeting = 0;
    const bool greeted = stirred && read(channel_.get(), &greeting, 1) == 1;
    if (!block_->reason.view().empty())
        throw CannotTell(std::string(block_->reason.view()));
    if (greeted)
        return;
    const std::optional<int> status = stirred ? child_->wait_for(1) : std::nullopt;
    if (status && was_killed(*status))
        throw CannotTell(fmt::format("{} was killed as it started ({})",
                                     job.settings.command.front(), describe_status(*status)));
    const std::string errors = tail_of(files.error);
    throw CannotTell(
        fmt::format("{} {} without loading minimpi. Build the program with mpicc.minimpi; a "
                    "wrapper script must "
                    "pass on its environment{}{}",
                    job.settings.command.front(),
                    status ? "ended with " + describe_status(*status)
                           : fmt::format("ran for {} s (twice --stall)", patience_seconds),
                    errors.empty() ? "" : ". It said:\n", errors));
}

void ForkServer::send(agent::Command command) {
    const WorkerCore::Visit visit(core_);
    char done = 0;
    is_idle_ = false;
    if (::send(channel_.get(), &command, 1, MSG_NOSIGNAL) != 1 || !await_answer(-1) ||
        TEMP_FAILURE_RETRY(read(channel_.get(), &done, 1)) != 1)
        throw CannotTell("the process that forks the ranks was killed");
    is_idle_ = true;
}

} // namespace mpirepro

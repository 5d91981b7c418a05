// Carries a command from the checkout in which it ran over to another one.
#include "schedule/relocation.hpp"

#include <algorithm>

namespace mpirepro {
namespace {

namespace fs = std::filesystem;

// A folder of the other checkout, and the one that stands for it.
struct Move {
    fs::path from;
    fs::path to;

    fs::path applied_to(const fs::path& path) const {
        const fs::path rest = path.lexically_relative(from);
        return rest == "." ? to : to / rest;
    }
};

fs::file_type type_at(const fs::path& path) {
    std::error_code out_of_reach;
    const fs::file_type type = fs::status(path, out_of_reach).type();
    return out_of_reach ? fs::file_type::not_found : type;
}

// Innermost first, without the root.
std::vector<fs::path> folders_upwards(const fs::path& start) {
    std::vector<fs::path> folders;
    for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path())
        folders.push_back(folder);
    return folders;
}

// Up to the top of the git checkout. Outside of one, there is only the start.
std::vector<fs::path> folders_of_checkout(const fs::path& start) {
    std::vector<fs::path> folders = folders_upwards(start);
    const auto top = std::ranges::find_if(folders, [](const fs::path& folder) {
        return type_at(folder / ".git") != fs::file_type::not_found;
    });
    return top == folders.end() ? std::vector{start} : std::vector(folders.begin(), top + 1);
}

// The moves to a folder around `start` under which the word names a file, widest first.
std::vector<Move> moves_that_find(const std::string& word, const fs::path& ran_in,
                                  const fs::path& start) {
    std::vector<Move> moves;
    const fs::path file = (ran_in / word).lexically_normal();
    for (const fs::path& from : folders_upwards(ran_in))
        for (const fs::path& to : folders_of_checkout(start))
            if (const Move move{from, to};
                (!word.starts_with('/') || word.starts_with(from.string() + "/")) &&
                type_at(move.applied_to(file)) == fs::file_type::regular &&
                type_at(move.applied_to(ran_in)) == fs::file_type::directory)
                moves.push_back(move);
    std::ranges::reverse(moves);
    return moves;
}

std::optional<Move> best_move(const std::string& word, const fs::path& ran_in,
                              const fs::path& start) {
    const std::vector<Move> moves = moves_that_find(word, ran_in, start);
    if (moves.empty() || start.empty())
        return std::nullopt;
    // As in a shell, a relative path that holds at the start means that file.
    const auto staying =
        std::ranges::find(moves, start, [&](const Move& move) { return move.applied_to(ran_in); });
    return !word.starts_with('/') && staying != moves.end() ? *staying : moves.front();
}

// Replaces the folder wherever it begins a path, as in "--mesh=/folder/file".
void replace_folder(std::string& text, const std::string& folder, const std::string& replacement) {
    const auto parts_paths = [](char letter) {
        return std::string_view(" \t\n'\"=:,;|&<>()").find(letter) != std::string_view::npos;
    };
    for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at)) {
        const std::size_t end = at + folder.size();
        // "/work/app" must not be found in the word "/work/app 2/file".
        const bool is_whole =
            (at == 0 || parts_paths(text[at - 1])) &&
            (end == text.size() || text[end] == '/' || (at > 0 && parts_paths(text[end])));
        if (is_whole)
            text.replace(at, folder.size(), replacement);
        at += is_whole ? replacement.size() : 1;
    }
}

// The way up from the working directory needs no quoting, so it is safe inside a shell's script.
void make_relative(std::string& text, const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders)
        replace_folder(text, folder, folder.lexically_relative(folders.front()));
}

// The folders around `ran_in` that have a counterpart around the new directory: those that the move
// covers, and above them those that this machine lacks.
std::vector<fs::path> folders_left_behind(const fs::path& ran_in, const Move& move) {
    std::vector<fs::path> folders = folders_upwards(ran_in);
    std::erase_if(folders, [&](const fs::path& folder) {
        return folder.native().size() < move.from.native().size() &&
               type_at(folder) != fs::file_type::not_found;
    });
    return folders;
}

Relocated moved(Settings settings, const fs::path& ran_in, const Move& move) {
    const fs::path directory = move.applied_to(ran_in);
    if (directory == ran_in)
        return {settings, directory};
    const std::vector<fs::path> folders = folders_left_behind(ran_in, move);
    make_relative(settings.check, folders);
    for (std::string& word : settings.command) {
        const bool was_absolute = word.starts_with('/');
        make_relative(word, folders);
        // The program may change its directory before it opens the file.
        if (was_absolute && !word.starts_with('/'))
            word = (directory / word).lexically_normal();
    }
    return {settings, directory};
}

const fs::path& first_directory_of(const Schedule& schedule) {
    return schedule.ran_in.empty() ? schedule.directory : schedule.ran_in;
}

} // namespace

Relocated relocate(const Schedule& schedule, const fs::path& here) {
    const fs::path& ran_in = first_directory_of(schedule);
    // The first word that names a file decides: the program may be a wrapper, or lie outside.
    const std::vector<std::string>& command = schedule.settings.command;
    for (const std::string& word : command) {
        const bool is_program = &word == &command.front();
        if (is_program && word.find('/') == std::string::npos)
            continue;
        for (const fs::path& start : {here, schedule.directory, ran_in})
            if (const std::optional<Move> move = best_move(word, ran_in, start))
                return moved(schedule.settings, ran_in, *move);
        if (is_program && !word.starts_with('/'))
            break;
    }
    return {schedule.settings, here};
}

Relocated relocate(const Schedule& schedule, const fs::path& here,
                   const std::vector<std::string>& command) {
    const fs::path& ran_in = first_directory_of(schedule);
    Relocated result{schedule.settings, here};
    // The check is all that is left to move, and only if its checkout is not on this machine.
    if (!ran_in.empty() && type_at(ran_in) == fs::file_type::not_found)
        result = moved(schedule.settings, ran_in, {ran_in, here});
    result.settings.command = command;
    return result;
}

void make_paths_relative(Settings& settings, const fs::path& directory) {
    const std::vector<fs::path> folders = folders_of_checkout(directory);
    if (!directory.has_relative_path())
        return;
    make_relative(settings.check, folders);
    for (std::string& word : settings.command)
        make_relative(word, folders);
}

} // namespace mpirepro

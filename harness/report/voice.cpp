// Collects the words of each writer, and remembers where they stood.
#include "report/voice.hpp"

#include <algorithm>
#include <map>

namespace mpirepro {

void Voice::append(std::string_view words, Origin origin) {
    words = trimmed(words);
    if (words.empty())
        return;
    const std::size_t start = text_.size();
    parts_.push_back({start, origin});
    text_.append(words).push_back(' ');
    const auto both_blank = [](char one, char other) { return one == ' ' && other == ' '; };
    if (words.find("  ") != words.npos)
        text_.erase(std::unique(text_.begin() + static_cast<std::ptrdiff_t>(start), text_.end(),
                                both_blank),
                    text_.end());
}

Voice::Origin Voice::origin_of(std::size_t position) const {
    const Part& part = *(std::ranges::upper_bound(parts_, position, {}, &Part::start) - 1);
    return {part.origin.position + position - part.start, part.origin.rank};
}

std::vector<TaggedVoice> voices_by_tag(std::string_view text, const Pattern& tag) {
    std::vector<TaggedVoice> voices;
    std::map<std::string_view, std::size_t> index_of;
    for (const auto& [position, heading, body] : sections(text, tag)) {
        const auto [entry, is_new] = index_of.try_emplace(heading[1], voices.size());
        if (is_new)
            voices.push_back({heading[1]});
        voices[entry->second].voice.append(body, {position + heading[0].size()});
    }
    return voices;
}

} // namespace mpirepro

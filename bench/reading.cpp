// Reads a 10 MB script, and prints the milliseconds of processor time and the peak megabytes.
//
//     reading [SCRIPT]
//
// The script holds copies of SCRIPT under new names; by default, of effects/sparks.particle.
// This uses only the first release's interface, so that any two releases can be compared.
#include <mote/script/library.hpp>

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

constexpr std::streamoff script_bytes = 10'000'000;

/// The text, cut after each word that is the name of one of its systems.
std::vector<std::string> cut_after_names(const std::string& text) {
    mote::Library library;
    library.load_text(text);
    std::vector<std::string> pieces(1);
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = std::min(text.find_first_of(" \r\n;{}", at), text.size());
        const std::string word = text.substr(at, std::max<std::size_t>(end - at, 1));
        pieces.back() += word;
        if (library.effect(word)) {
            pieces.emplace_back();
        }
        at += word.size();
    }
    return pieces;
}

/// It goes straight to a file, so that the peak is the reader's own.
void write_copies(const std::vector<std::string>& pieces, const std::filesystem::path& path) {
    std::ofstream file(path, std::ios::binary);
    for (int copy = 0; file && file.tellp() < script_bytes; ++copy) {
        for (std::size_t index = 0; index + 1 < pieces.size(); ++index) {
            file << pieces[index] << '/' << copy;
        }
        file << pieces.back() << '\n';
    }
}

double peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

} // namespace

int main(int count, char** arguments) {
    const char* const source =
        count > 1 ? arguments[1] : MOTE_SOURCE_DIR "/effects/sparks.particle";
    std::ostringstream text;
    text << std::ifstream(source, std::ios::binary).rdbuf();

    // A folder of its own, since the reader searches a script's folder for media.
    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("mote_reading_" + std::to_string(getpid()));
    std::filesystem::create_directory(folder);
    const std::filesystem::path path = folder / "copies.particle";
    write_copies(cut_after_names(text.str()), path);

    mote::Library library;
    const std::clock_t start = std::clock();
    const bool is_read = library.load(path.string());
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::filesystem::remove_all(folder);

    if (!is_read || library.systems().empty()) {
        std::fprintf(stderr, "reading: the copies of %s do not load\n", source);
        return 1;
    }
    std::printf("%.1f %.1f\n", 1000 * seconds, peak_megabytes());
}

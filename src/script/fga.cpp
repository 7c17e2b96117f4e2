#include "script/fga.hpp"

#include "core/text.hpp"
#include "script/cell_grid.hpp"
#include "script/source.hpp"

#include <utility>

namespace mote::detail::script {

namespace {

class NumberList {
public:
    explicit NumberList(std::string_view text) : rest_(text) {}

    /// Gives fewer if the text ends first.
    Result<std::vector<float>> take(double count) {
        std::vector<float> numbers;
        while (static_cast<double>(numbers.size()) < count) {
            const std::size_t commas = skip_separators();
            if (rest_.empty()) {
                break;
            }
            if (commas > 1) {
                return Failure{concat("line ", line_, ": a number is missing before a comma")};
            }
            const std::string_view word = rest_.substr(0, rest_.find_first_of(separators));
            const std::optional<float> number = plain_number(word);
            if (!number) {
                return Failure{concat("line ", line_, ": ", quote(word),
                                      " is not a number within ±10000000000")};
            }
            numbers.push_back(*number);
            rest_.remove_prefix(word.size());
        }
        return numbers;
    }

    /// The line of the next word, if there is one.
    std::optional<std::size_t> next_line() {
        skip_separators();
        return rest_.empty() ? std::nullopt : std::optional(line_);
    }

private:
    static constexpr std::string_view separators = ", \t\n";

    /// Returns how many were commas.
    std::size_t skip_separators() {
        const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(separators));
        rest_.remove_prefix(gap.size());
        line_ += static_cast<std::size_t>(std::ranges::count(gap, '\n'));
        return static_cast<std::size_t>(std::ranges::count(gap, ','));
    }

    std::string_view rest_;
    std::size_t line_ = 1;
};

Vec3 triple_at(std::span<const float> numbers, std::size_t first) {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

} // namespace

Result<FgaFile> read_fga(std::string_view bytes) {
    const std::string text = plain_text(bytes);
    NumberList list(text);
    const Result<std::vector<float>> header = list.take(9);
    if (!header || header->size() < 9) {
        return Failure{
            !header ? header.reason()
                    : concat("it ends after ", header->size(),
                             " numbers; an FGA file starts with three counts and two corners")};
    }
    const auto [x, y, z] = triple_at(*header, 0);
    for (const float count : {x, y, z}) {
        if (count < 1 || count != std::floor(count)) {
            return Failure{
                concat("a count of points must be a whole number from 1 up, not ", count)};
        }
    }
    const double wanted = 3.0 * x * y * z;
    const std::string need =
        concat(x, " × ", y, " × ", z, " points need ", wanted, " numbers after the corners");
    const Result<std::vector<float>> numbers = list.take(wanted);
    if (!numbers || static_cast<double>(numbers->size()) < wanted) {
        return Failure{!numbers ? numbers.reason()
                                : concat(need, ", but there are ", numbers->size())};
    }
    const Vec3 min = triple_at(*header, 3);
    const Vec3 max = triple_at(*header, 6);
    if (max.x <= min.x || max.y <= min.y || max.z <= min.z) {
        return Failure{"its second corner must be beyond its first along X, Y and Z"};
    }
    std::vector<Vec3> vectors;
    vectors.reserve(numbers->size() / 3);
    for (std::size_t first = 0; first < numbers->size(); first += 3) {
        vectors.push_back(triple_at(*numbers, first));
    }
    const std::optional<std::size_t> surplus = list.next_line();
    return FgaFile{grid_of_cells({to_int(x), to_int(y), to_int(z)}, min, max, std::move(vectors)),
                   surplus ? concat("line ", *surplus, ": ", need, "; the rest are ignored") : ""};
}

} // namespace mote::detail::script

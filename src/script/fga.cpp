#include "script/fga.hpp"

#include "core/text.hpp"

namespace mote::detail::script {

namespace {

Result<std::vector<float>> numbers_in(std::string_view text) {
    constexpr std::string_view separators = ", \t\r\n";
    std::vector<float> numbers;
    std::size_t line = 1;
    bool follows_comma = true;
    for (std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; at < text.size();) {
        if (text[at] == ',' && std::exchange(follows_comma, true)) {
            return Failure{concat("line ", line, ": a number is missing before a comma")};
        }
        if (separators.find(text[at]) != std::string_view::npos) {
            line += text[at++] == '\n' ? 1U : 0U;
            continue;
        }
        const std::string_view word = text.substr(at, text.find_first_of(separators, at) - at);
        const std::optional<float> number = plain_number(word);
        if (!number) {
            return Failure{
                concat("line ", line, ": ", quote(word), " is not a number within ±10000000000")};
        }
        numbers.push_back(*number);
        follows_comma = false;
        at += word.size();
    }
    return numbers;
}

} // namespace

Result<Grid<Vec3>> read_fga(std::string_view text) {
    constexpr std::size_t header = 9;
    const Result<std::vector<float>> numbers = numbers_in(text);
    if (!numbers) {
        return Failure{numbers.reason()};
    }
    if (numbers->size() < header) {
        return Failure{concat("it ends after ", numbers->size(),
                              " numbers; an FGA file starts with three counts and two corners")};
    }
    const auto triple = [&](std::size_t first) {
        return assemble<Vec3>([&](auto i) { return (*numbers)[first + i]; });
    };
    const auto [x, y, z] = triple(0);
    for (const float count : {x, y, z}) {
        if (count < 1 || count != std::floor(count)) {
            return Failure{
                concat("a count of points must be a whole number from 1 up, not ", count)};
        }
    }
    const double wanted = 3.0 * x * y * z;
    if (wanted != static_cast<double>(numbers->size() - header)) {
        return Failure{concat(x, " × ", y, " × ", z, " points need ", wanted,
                              " numbers after the corners, but there are ",
                              numbers->size() - header)};
    }
    const Vec3 size = triple(6) - triple(3);
    if (std::min({size.x, size.y, size.z}) <= 0) {
        return Failure{"its second corner must be beyond its first along X, Y and Z"};
    }
    std::vector<Vec3> vectors;
    vectors.reserve(numbers->size() / 3);
    for (std::size_t first = header; first < numbers->size(); first += 3) {
        vectors.push_back(triple(first));
    }
    return Grid<Vec3>({to_int(x), to_int(y), to_int(z)}, triple(3), triple(6), std::move(vectors));
}

} // namespace mote::detail::script

// Rtetris, by dynamic programming. A pit with no gaps is described by its column heights: its
// profile. The program keeps every profile that the pieces so far can leave. Each cell is either in
// the pit or in a removed line, so the last profile with the fewest cells gives the most lines.
#include <algorithm>
#include <array>
#include <iostream>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

// The pieces that the digits 1 to 7 stand for.
const std::string ORDER = "IJLOSTZ";

constexpr int WIDTH = 6;
constexpr int HEIGHT = 7;
constexpr int PIECES = 7;

// The height of each column, in three bits.
using Profile = int;
constexpr Profile EMPTY = 0;
constexpr int PROFILES = 1 << (3 * WIDTH);

// Bit y of a column is its cell in row y, from the bottom.
using Pit = std::array<unsigned, WIDTH>;

struct Cell {
    int x;
    int y;

    bool operator<(const Cell& other) const { return std::tie(x, y) < std::tie(other.x, other.y); }
    bool operator==(const Cell& other) const { return x == other.x && y == other.y; }
};

// Sorted, and touching both axes.
using Shape = std::array<Cell, 4>;

Shape shape_of(char letter) {
    switch (letter) {
        case 'I': return {{{0, 0}, {1, 0}, {2, 0}, {3, 0}}};
        case 'J': return {{{0, 0}, {0, 1}, {1, 0}, {2, 0}}};
        case 'L': return {{{0, 0}, {1, 0}, {2, 0}, {2, 1}}};
        case 'O': return {{{0, 0}, {0, 1}, {1, 0}, {1, 1}}};
        case 'S': return {{{0, 0}, {1, 0}, {1, 1}, {2, 1}}};
        case 'T': return {{{0, 0}, {1, 0}, {1, 1}, {2, 0}}};
        default: return {{{0, 1}, {1, 0}, {1, 1}, {2, 0}}};
    }
}

Shape turned(Shape shape) {
    const int right = shape.back().x;
    for (Cell& cell : shape) cell = {cell.y, right - cell.x};
    std::sort(shape.begin(), shape.end());
    return shape;
}

// Each distinct rotation of the piece, in each column where it is between the walls.
std::vector<Shape> placements_of(char letter) {
    std::vector<Shape> placements;
    Shape shape = shape_of(letter);
    do {
        for (Shape moved = shape; moved.back().x < WIDTH;) {
            placements.push_back(moved);
            for (Cell& cell : moved) cell.x++;
        }
        shape = turned(shape);
    } while (shape != shape_of(letter));
    return placements;
}

int height_of(Profile profile, int x) { return (profile >> (3 * x)) & 7; }

int cells_in(Profile profile) {
    int cells = 0;
    for (int x = 0; x < WIDTH; x++) cells += height_of(profile, x);
    return cells;
}

Pit landed(Profile profile, const Shape& shape) {
    Pit pit;
    for (int x = 0; x < WIDTH; x++) pit[x] = (1u << height_of(profile, x)) - 1;
    int base = 0;
    for (const Cell& cell : shape) base = std::max(base, height_of(profile, cell.x) - cell.y);
    for (const Cell& cell : shape) pit[cell.x] |= 1u << (base + cell.y);
    return pit;
}

bool is_too_high(const Pit& pit) {
    return std::any_of(pit.begin(), pit.end(), [](unsigned column) { return column >> HEIGHT; });
}

bool has_gap(const Pit& pit) {
    return std::any_of(pit.begin(), pit.end(),
                       [](unsigned column) { return column & (column + 1); });
}

void remove_full_rows(Pit& pit) {
    unsigned full = ~0u;
    for (unsigned column : pit) full &= column;
    while (full) {
        const unsigned below = ~full & (full - 1);
        for (unsigned& column : pit) column = (column & below) | ((column >> 1) & ~below);
        full = (full & (full - 1)) >> 1;
    }
}

// The profile after the move, unless the move loses the game.
std::optional<Profile> drop(Profile profile, const Shape& shape) {
    Pit pit = landed(profile, shape);
    if (is_too_high(pit)) return std::nullopt;
    remove_full_rows(pit);
    if (has_gap(pit)) return std::nullopt;
    Profile after = EMPTY;
    for (int x = 0; x < WIDTH; x++) {
        for (unsigned column = pit[x]; column; column >>= 1) after += 1 << (3 * x);
    }
    return after;
}

// The moves of one piece, each worked out when it is first needed.
class Moves {
public:
    explicit Moves(char letter) : placements(placements_of(letter)), known(PROFILES) {}

    // Every profile that the piece can leave on any of `profiles`.
    std::vector<Profile> after(const std::vector<Profile>& profiles) {
        std::vector<Profile> all;
        std::vector<bool> is_listed(PROFILES);
        for (Profile profile : profiles) {
            for (Profile next : from(profile)) {
                if (!is_listed[next]) all.push_back(next);
                is_listed[next] = true;
            }
        }
        return all;
    }

private:
    const std::vector<Profile>& from(Profile profile) {
        auto& results = known[profile];
        if (!results) {
            results.emplace();
            for (const Shape& shape : placements) {
                if (const auto next = drop(profile, shape)) results->push_back(*next);
            }
        }
        return *results;
    }

    std::vector<Shape> placements;
    std::vector<std::optional<std::vector<Profile>>> known;
};

// The most lines that a winning play removes, if there is such a play.
std::optional<int> most_lines(const std::vector<int>& hand, std::vector<Moves>& moves) {
    std::vector<Profile> alive = {EMPTY};
    for (int digit : hand) {
        alive = moves[digit - 1].after(alive);
        if (alive.empty()) return std::nullopt;
    }
    int cells_left = WIDTH * HEIGHT;
    for (Profile profile : alive) cells_left = std::min(cells_left, cells_in(profile));
    const int cells_played = 4 * static_cast<int>(hand.size());
    return (cells_played - cells_left) / WIDTH;
}

int main() {
    std::vector<Moves> moves;
    for (int piece = 0; piece < PIECES; piece++) moves.emplace_back(ORDER[piece]);
    int length = 0;
    int width = 0;
    int height = 0;
    while (std::cin >> length >> width >> height && length > 0) {
        std::vector<int> hand(length);
        for (int& digit : hand) std::cin >> digit;
        if (const auto lines = most_lines(hand, moves)) {
            std::cout << "Game can be won with " << *lines << " lines removed\n";
        } else {
            std::cout << "Game cannot be won\n";
        }
    }
}

// Bubble Breaker, by trying every legal move and remembering the best score of each position.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <unordered_map>
#include <vector>

constexpr int COLUMNS = 11;
constexpr int COLOURS = 5;

// Four bits to a cell, with the bottom cell lowest: 0 for no bubble, or else its colour plus 1.
using Column = std::uint64_t;
constexpr int CELL_BITS = 4;
constexpr Column EVERY_CELL = 0x1111'1111'1111'1111;

// Empty columns come last. The side that columns close towards makes no difference to a score.
using Board = std::array<Column, COLUMNS>;

// A set of cells, laid out as a board that has 1 in each.
using Cells = Board;

struct Hash {
    std::size_t operator()(const Board& board) const {
        std::uint64_t hash = 0;
        for (Column column : board) {
            hash = (hash ^ column) * 0x9E37'79B9'7F4A'7C15;
            hash ^= hash >> 32;
        }
        return static_cast<std::size_t>(hash);
    }
};

using Memo = std::unordered_map<Board, int, Hash>;

Cells of_colour(const Board& board, int colour) {
    Cells cells;
    for (int x = 0; x < COLUMNS; x++) {
        const Column differing = board[x] ^ (EVERY_CELL * (colour + 1));
        cells[x] = ~(differing | differing >> 1 | differing >> 2) & EVERY_CELL;
    }
    return cells;
}

// The cells of column x that touch one of `cells`.
Column touching(const Cells& cells, int x) {
    const Column left = x > 0 ? cells[x - 1] : 0;
    const Column right = x + 1 < COLUMNS ? cells[x + 1] : 0;
    return left | right | cells[x] << CELL_BITS | cells[x] >> CELL_BITS;
}

// All of `alike` that is joined to `group`.
Cells flooded(Cells group, const Cells& alike) {
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int x = 0; x < COLUMNS; x++) {
            const Column added = touching(group, x) & alike[x] & ~group[x];
            group[x] |= added;
            has_grown |= added != 0;
        }
    }
    return group;
}

std::vector<Cells> groups_of(const Board& board, int colour) {
    std::vector<Cells> groups;
    Cells alike = of_colour(board, colour);
    for (int x = 0; x < COLUMNS; x++) {
        while (const Column grouped = alike[x] & touching(alike, x)) {
            Cells seed = {};
            seed[x] = grouped & ~(grouped - 1);
            groups.push_back(flooded(seed, alike));
            for (int taken = x; taken < COLUMNS; taken++) alike[taken] &= ~groups.back()[taken];
        }
    }
    return groups;
}

// The groups of the first colour that has any.
std::vector<Cells> legal_moves(const Board& board) {
    std::vector<Cells> groups;
    for (int colour = 0; colour < COLOURS && groups.empty(); colour++) {
        groups = groups_of(board, colour);
    }
    return groups;
}

int points_for(const Cells& group) {
    int size = 0;
    for (Column cells : group) {
        for (; cells; cells &= cells - 1) size++;
    }
    return size * (size - 1);
}

Board without(const Board& board, const Cells& group) {
    Board after = {};
    int kept = 0;
    for (int x = 0; x < COLUMNS; x++) {
        Column column = board[x];
        for (Column gone = group[x]; gone; gone = (gone & (gone - 1)) >> CELL_BITS) {
            const Column below = ~gone & (gone - 1);
            column = (column & below) | ((column >> CELL_BITS) & ~below);
        }
        if (column) after[kept++] = column;
    }
    return after;
}

int best_score(const Board& board, Memo& memo) {
    if (const auto known = memo.find(board); known != memo.end()) return known->second;
    int best = 0;
    for (const Cells& group : legal_moves(board)) {
        best = std::max(best, points_for(group) + best_score(without(board, group), memo));
    }
    memo.emplace(board, best);
    return best;
}

Board read_board(int rows, int columns) {
    Board board = {};
    std::vector<int> colours(rows * columns);
    for (int& colour : colours) std::cin >> colour;
    for (int x = 0; x < columns; x++) {
        Column column = 0;
        for (int row = 0; row < rows; row++) {
            column = (column << CELL_BITS) + colours[row * columns + x] + 1;
        }
        board[x] = column;
    }
    return board;
}

int main() {
    int rows = 0;
    int columns = 0;
    for (int number = 1; std::cin >> rows >> columns && rows > 0; number++) {
        Memo memo;
        const int score = best_score(read_board(rows, columns), memo);
        std::cout << "Case " << number << ": " << score << '\n';
    }
}

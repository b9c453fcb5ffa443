// The fewest moves that clear a board, when single cells may go and columns never slide (Former).
// It eliminates the columns one by one, as weighted automata: see docs/elimination.md.
//
//   g++ -O3 -march=native -std=c++20 elimination.cpp && ./a.out [SLACK] < boards
//
// Input is in the contest's form, with up to 4 colours and 10 rows. One thread, untuned, no moves.
// With SLACK it drops entries that cost that much over the best, and the answer is an upper bound.
#include <bits/stdc++.h>
#include <immintrin.h>
using namespace std;
using u32 = uint32_t;
using u64 = uint64_t;

constexpr int COLOURS = 4, ROWS = 10, NEVER = 100;
int slack = NEVER;

struct Column {
    array<uint16_t, COLOURS> of{};  // bit y of of[k]: the cell at height y has colour k
    u64 key() const { return bit_cast<u64>(of); }
    int height() const { return popcount(key()); }
    Column without(u32 cells) const {
        Column rest = *this;
        for (auto& mask : rest.of) mask = _pext_u32(mask, ~cells);
        return rest;
    }
};

// The cells that a move takes from one column, split into the parts that are joined so far: a
// sorted list of masks, 12 bits each.
using Parts = u64;
struct Edge {
    int colour, weight;
    u32 cells, to;
    Parts parts;
};
struct Node {
    Column column;
    vector<Edge> edges{};
};
struct Automaton {
    vector<Node> nodes{1};
    u32 root = 0;
    int base = 0;
};  // node 0: all is cleared

struct Hash {
    size_t operator()(const vector<u32>& words) const {
        u64 h = 0;
        for (u32 word : words) h = (h ^ word) * 0x9E3779B97F4A7C15, h ^= h >> 29;
        return h;
    }
};

u32 runs_touching(u32 alike, u32 seed) {
    for (u32 now = seed & alike, next;; now = next)
        if ((next = (now | now << 1 | now >> 1) & alike) == now) return now;
}

// Adds one column to the automaton of those before it, by the subset construction.
struct Step {
    using Entries = vector<u32>;  // each is a node of `left` << 8 | its cost
    const Automaton& left;
    Automaton next{};
    unordered_map<vector<u32>, pair<u32, int>, Hash> memo{};
    unordered_map<vector<u32>, u32, Hash> unique{};
    vector<uint8_t> cost = vector<uint8_t>(left.nodes.size(), NEVER);

    // All that the seeds reach by whole moves that don't touch `column`, with `least` off each
    // cost.
    Entries closure(Column column, const Entries& seeds, int least) {
        vector<u32> by_height[ROWS + 1];
        auto reach = [&](u32 node, int c) {
            if (c > slack && column.height()) return;
            if (cost[node] == NEVER) by_height[left.nodes[node].column.height()].push_back(node);
            cost[node] = min<int>(cost[node], c);
        };
        for (u32 seed : seeds) reach(seed >> 8, (seed & 255) - least);
        Entries all;
        for (int height = ROWS; height >= 0; height--)
            for (u32 node : by_height[height]) {
                all.push_back(node << 8 | cost[node]);
                for (auto& edge : left.nodes[node].edges)
                    if (!(edge.parts >> 12) && !(edge.cells & column.of[edge.colour]))
                        reach(edge.to, cost[node] + edge.weight + 1);
            }
        for (u32 entry : all) cost[entry >> 8] = NEVER;
        ranges::sort(all);
        return all;
    }

    // Where the entries go under each move that takes cells of `column`.
    map<pair<int, Parts>, Entries> successors(Column column, const Entries& entries) {
        map<pair<int, Parts>, Entries> by_label;
        vector<u32> runs[COLOURS];
        for (int k = 0; k < COLOURS; k++)
            for (u32 rest = column.of[k]; rest; rest ^= runs[k].back())
                runs[k].push_back(runs_touching(rest, rest & -rest));
        // Any run that is neither taken already nor barred may be guessed to join further right.
        auto guess = [&](int colour, const u32* parts, int count, u32 settled, u32 entry) {
            u32 open[5], opens = 0;
            for (u32 run : runs[colour])
                if (!(run & settled)) open[opens++] = run;
            for (u32 pick = !count; pick < 1u << opens; pick++) {
                u32 all[5], *end = copy_n(parts, count, all);
                for (u32 i = 0; i < opens; i++)
                    if (pick >> i & 1) *end++ = open[i];
                sort(all, end);
                by_label[{colour, accumulate(all, end, Parts{},
                                             [](Parts p, u32 m) { return p << 12 | m; })}]
                    .push_back(entry);
            }
        };
        for (u32 entry : entries) {
            auto& node = left.nodes[entry >> 8];
            for (int k = 0; k < COLOURS; k++) guess(k, nullptr, 0, node.column.of[k], entry);
            for (auto& edge : node.edges) {
                u32 parts[5], taken = 0, barred = node.column.of[edge.colour] & ~edge.cells;
                int count = 0;
                Parts rest = edge.parts;
                for (u32 joined;
                     rest && (joined = runs_touching(column.of[edge.colour], rest & 4095));
                     rest >>= 12) {
                    int kept = 0;
                    for (int i = 0; i < count; i++)
                        parts[i]& joined ? joined |= parts[i] : parts[kept++] = parts[i];
                    parts[kept] = joined, count = kept + 1, taken |= joined;
                }
                if (!rest && !(taken & barred))
                    guess(edge.colour, parts, count, taken | barred,
                          edge.to << 8 | ((entry & 255) + edge.weight));
            }
        }
        return by_label;
    }

    // The node for these seeds beside `column`, and the least cost of any way on from there.
    pair<u32, int> node_for(Column column, const Entries& seeds) {
        int least = NEVER;
        for (u32 seed : seeds) least = min<int>(least, seed & 255);
        Entries entries = closure(column, seeds, least);
        if (!column.height()) return {0, least + (entries[0] >> 8 ? NEVER : entries[0] & 255)};
        vector<u32> shape{u32(column.key()), u32(column.key() >> 32)}, key = entries;
        key.insert(key.end(), shape.begin(), shape.end());
        if (auto known = memo.find(key); known != memo.end())
            return {known->second.first, known->second.second + least};

        Node node{column};
        int best = NEVER;
        for (auto& [label, after] : successors(column, entries)) {
            u32 cells = 0;
            for (Parts rest = label.second; rest; rest >>= 12) cells |= rest & 4095;
            auto [to, weight] = node_for(column.without(cells), after);
            if (weight < NEVER)
                node.edges.push_back({label.first, weight, cells, to, label.second}),
                    best = min(best, weight);
        }
        for (auto& edge : node.edges) {
            edge.weight -= best;
            shape.insert(shape.end(), {u32(edge.parts), u32(edge.parts >> 32), edge.to,
                                       u32(edge.weight << 8 | edge.colour)});
        }
        auto [shared, is_new] = unique.emplace(shape, next.nodes.size());
        if (is_new) next.nodes.push_back(move(node));
        memo[move(key)] = {shared->second, best};
        return {shared->second, best + least};
    }
};

int main(int argc, char** argv) {
    if (argc > 1) slack = atoi(argv[1]);
    for (int number = 1, rows, width; cin >> rows >> width && rows; number++) {
        vector<Column> columns(width + 1);  // the last is empty, and closes every move
        for (int y = rows - 1, colour; y >= 0; y--)
            for (int x = 0; x < width && cin >> colour; x++) columns[x].of.at(colour) |= 1 << y;
        Automaton so_far;
        for (Column column : columns) {
            Step step{so_far};
            tie(step.next.root, step.next.base) = step.node_for(column, {so_far.root << 8});
            step.next.base += so_far.base;
            so_far = move(step.next);
        }
        cout << "Case " << number << ": " << so_far.base << (so_far.base == 1 ? " move" : " moves")
             << endl;
    }
}

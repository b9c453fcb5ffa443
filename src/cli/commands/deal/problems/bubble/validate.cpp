// Exits with 42 if standard input has the statement's layout and sizes, and otherwise with 43.
// It does not count the positions that a board can reach.
#include "../strict_reader.h"

constexpr int MOST_BOARDS = 50;
constexpr int MOST_ROWS = 16;
constexpr int MOST_COLUMNS = 11;

int main() {
    StrictReader input;
    int boards = 0;
    while (const int rows = input.number("the number of rows", boards ? 0 : 1, MOST_ROWS, ' ')) {
        if (++boards > MOST_BOARDS)
            input.reject("more than " + std::to_string(MOST_BOARDS) + " boards");
        const int columns = input.number("the number of columns", 1, MOST_COLUMNS, '\n');
        for (int row = 0; row < rows; row++) input.numbers(columns, "a colour", 0, 4);
    }
    input.numbers(1, "a closing zero", 0, 0);
    input.end();
    return VALID;
}

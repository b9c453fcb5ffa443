// Exits with 42 if standard input is exactly as the statement describes, and otherwise with 43.
#include "../strict_reader.h"

constexpr int MOST_HANDS = 50;
constexpr int MOST_PIECES = 200;
constexpr int WIDTH = 6;
constexpr int HEIGHT = 7;

int main() {
    StrictReader input;
    int hands = 0;
    while (const int pieces =
               input.number("the number of pieces", hands ? 0 : 1, MOST_PIECES, ' ')) {
        if (++hands > MOST_HANDS)
            input.reject("more than " + std::to_string(MOST_HANDS) + " hands");
        input.number("the width", WIDTH, WIDTH, ' ');
        input.number("the height", HEIGHT, HEIGHT, '\n');
        input.numbers(pieces, "a piece", 1, 7);
    }
    input.numbers(2, "a closing zero", 0, 0);
    input.end();
    return VALID;
}

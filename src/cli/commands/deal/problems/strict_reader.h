#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <string>

// The exit statuses that the problem package format gives to an input validator.
constexpr int VALID = 42;
constexpr int INVALID = 43;

// Reads standard input byte by byte, and ends the program at the first one that is out of place.
class StrictReader {
public:
    // A number from `least` to `most`, with no sign and no leading zero, and the byte after it.
    int number(const std::string& name, int least, int most, char after) {
        std::string digits;
        int byte = std::getchar();
        while (std::isdigit(byte) && digits.size() < MOST_DIGITS) {
            digits += static_cast<char>(byte);
            byte = std::getchar();
        }
        const int value = std::atoi(digits.c_str());
        if (digits != std::to_string(value) || value < least || value > most) {
            const std::string from = least < most ? std::to_string(least) + " to " : "";
            reject("expected " + name + ": " + from + std::to_string(most));
        }
        if (byte != after) {
            reject((after == ' ' ? "expected a space after " : "expected a line feed after ") +
                   name);
        }
        line += after == '\n';
        return value;
    }

    // A whole line of `count` such numbers, with single spaces between them.
    void numbers(int count, const std::string& name, int least, int most) {
        for (int place = 1; place <= count; place++) {
            number(name, least, most, place < count ? ' ' : '\n');
        }
    }

    void end() const {
        if (std::getchar() != EOF) reject("expected nothing after the closing zeros");
    }

    [[noreturn]] void reject(const std::string& reason) const {
        std::fprintf(stderr, "line %d: %s\n", line, reason.c_str());
        std::exit(INVALID);
    }

private:
    static constexpr std::size_t MOST_DIGITS = 9;
    int line = 1;
};

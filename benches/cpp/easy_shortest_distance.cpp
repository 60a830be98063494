// The usual solution to Baekjoon 14940: BFS with a queue over a distance array.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int height, width;
    cin >> height >> width;
    // Land starts at -1, so the array also says where a step may go.
    vector<vector<int>> dist(height, vector<int>(width));
    queue<pair<int, int>> todo;
    for (int row = 0; row < height; ++row) {
        for (int col = 0; col < width; ++col) {
            int cell;
            cin >> cell;
            dist[row][col] = cell == 1 ? -1 : 0;
            if (cell == 2) todo.emplace(row, col);
        }
    }

    const int dr[] = {-1, 0, 1, 0}, dc[] = {0, 1, 0, -1};
    while (!todo.empty()) {
        auto [row, col] = todo.front();
        todo.pop();
        for (int way = 0; way < 4; ++way) {
            int r = row + dr[way], c = col + dc[way];
            if (r < 0 || r >= height || c < 0 || c >= width || dist[r][c] != -1) continue;
            dist[r][c] = dist[row][col] + 1;
            todo.emplace(r, c);
        }
    }

    for (auto &row : dist) {
        for (int col = 0; col < width; ++col) cout << row[col] << (col + 1 < width ? ' ' : '\n');
    }
}

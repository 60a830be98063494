// The usual solution to AtCoder ABC176 D: 0-1 BFS with a deque over a distance array.
#include <climits>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);

    int height, width, start_row, start_col, goal_row, goal_col;
    cin >> height >> width >> start_row >> start_col >> goal_row >> goal_col;
    --start_row, --start_col, --goal_row, --goal_col;
    vector<string> maze(height);
    for (auto &row : maze) cin >> row;

    vector<vector<int>> dist(height, vector<int>(width, INT_MAX));
    deque<pair<int, int>> todo{{start_row, start_col}};
    dist[start_row][start_col] = 0;
    while (!todo.empty()) {
        auto [row, col] = todo.front();
        todo.pop_front();
        // Stops at the goal, as the example does.
        if (row == goal_row && col == goal_col) break;
        int here = dist[row][col];
        for (int dr = -2; dr <= 2; ++dr) {
            for (int dc = -2; dc <= 2; ++dc) {
                int r = row + dr, c = col + dc;
                if (r < 0 || r >= height || c < 0 || c >= width || maze[r][c] == '#') continue;
                int cost = abs(dr) + abs(dc) > 1;
                if (here + cost >= dist[r][c]) continue;
                dist[r][c] = here + cost;
                if (cost) todo.emplace_back(r, c);
                else todo.emplace_front(r, c);
            }
        }
    }

    int answer = dist[goal_row][goal_col];
    cout << (answer == INT_MAX ? -1 : answer) << '\n';
}

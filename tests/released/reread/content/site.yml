id: released-reread

interface Move {
  checkout: string;
  file: string;
  moveTo?: string;
}

/** Where files are to take each other's places, one of them goes by way of a spare name. */
export function withoutSwaps<Each extends Move>(moves: Each[]): (Each | Move)[] {
  const leaving = new Map(moves.filter(({ moveTo }) => moveTo).map((move) => [`${move.checkout}/${move.file}`, move]));
  const isInRing = (move: Each): boolean => {
    const seen = new Set<Each>();
    let next = leaving.get(`${move.checkout}/${move.moveTo}`);
    for (; next && !seen.has(next); next = leaving.get(`${next.checkout}/${next.moveTo}`)) seen.add(next);
    return seen.has(move);
  };
  return moves.flatMap((move): (Each | Move)[] => {
    if (!isInRing(move)) return [move];
    const { checkout, file, moveTo } = move;
    const spare = `${file}.pace-undo`;
    leaving.delete(`${checkout}/${file}`);
    return [
      { ...move, moveTo: spare },
      { checkout, file: spare, moveTo },
    ];
  });
}

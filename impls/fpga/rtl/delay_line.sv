// Delays data by a fixed number of cycles. It has no reset, so it maps to shift-register LUTs.
module delay_line #(
    parameter int Width  = 1,
    parameter int Cycles = 1
) (
    input  logic             clk_i,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);
  (* mem2reg *) logic [Width-1:0] stage_q[Cycles];

  always_ff @(posedge clk_i) begin
    stage_q[0] <= data_i;
    for (int i = 1; i < Cycles; i++) stage_q[i] <= stage_q[i-1];
  end

  assign data_o = stage_q[Cycles-1];
endmodule
